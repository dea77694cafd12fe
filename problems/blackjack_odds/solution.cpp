// Exact Blackjack Odds, by recursion over the cards as they come. A hand's future depends only on
// its set of cards, so each set is solved once: up to 3,000 of the player's, and under each of them
// a few hundred of the dealer's.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rules.hpp"

using namespace odds;

// The hole card is drawn last, which changes no chance. Gains count as zero where it makes a
// two-card 21, so one division at the end gives the gain when it is known not to.
class Deal {
 public:
  Deal(std::size_t up, const Counts& unseen) : up_(up), shoe_(unseen) {}

  DealerOdds dealer_ends() {
    dealer_.clear();
    return dealer_ends(HandValue{}.with(points_of(up_)), 0, size_of(shoe_));
  }

  Choice choice(HandValue hand) {
    const double plays = without_natural(up_, shoe_);
    return {stand(hand) / plays, hit(hand, 0) / plays};
  }

  // The gain from the whole round, before the player has a card.
  double round() {
    return expect([&](std::size_t first) {
      return expect([&](std::size_t second) {
        const HandValue hand = HandValue{}.with(points_of(first)).with(points_of(second));
        if (hand.total() == kBestTotal) return kBlackjackPays;
        return best(hand, set_of(first) + set_of(second)) + without_natural(up_, shoe_) - 1;
      });
    });
  }

 private:
  using Set = std::uint64_t;  // Five bits for the count of each kind.
  static Set set_of(std::size_t kind) { return Set{1} << 5 * kind; }

  // The mean of `gain` over the next card, which is out of the shoe during the call.
  template <typename Gain>
  double expect(Gain gain) {
    double sum = 0;
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      if (shoe_[kind] == 0) continue;
      const int copies = shoe_[kind]--;
      sum += copies * gain(kind);
      ++shoe_[kind];
    }
    return sum / size_of(shoe_);
  }

  const DealerOdds& dealer_ends(HandValue hand, Set drawn, int unseen) {
    const auto [entry, is_new] = dealer_.try_emplace(drawn);
    DealerOdds& ends = entry->second;
    for (std::size_t kind = 0; is_new && kind < kKinds; ++kind) {
      if (shoe_[kind] == 0) continue;
      const double chance = static_cast<double>(shoe_[kind]--) / unseen;
      const HandValue longer = hand.with(points_of(kind));
      if (const int over = longer.total() - blackjack::kDealerStandsOn; over >= 0) {
        const bool natural = drawn == 0 && longer.total() == kBestTotal;
        ends[longer.total() > kBestTotal ? kTotals + 1
             : natural                   ? kTotals
                                         : std::size_t(over)] += chance;
      } else {
        const DealerOdds& onward = dealer_ends(longer, drawn + set_of(kind), unseen - 1);
        for (std::size_t end = 0; end < ends.size(); ++end) {
          ends[end] += chance * onward[end];
        }
      }
      ++shoe_[kind];
    }
    return ends;
  }

  double stand(HandValue hand) {
    const DealerOdds ends = dealer_ends();
    double gain = ends.back();
    for (std::size_t end = 0; end < kTotals; ++end) {
      const int lead = hand.total() - blackjack::kDealerStandsOn - static_cast<int>(end);
      gain += ends[end] * std::clamp(lead, -1, 1);
    }
    return gain;
  }

  double hit(HandValue hand, Set held) {
    return expect(
        [&](std::size_t kind) { return best(hand.with(points_of(kind)), held + set_of(kind)); });
  }

  double best(HandValue hand, Set held) {
    if (hand.total() > kBestTotal) return -without_natural(up_, shoe_);
    if (const auto known = best_.find(held); known != best_.end()) return known->second;
    const double gain = stand(hand);
    return best_[held] = hand.total() == kBestTotal ? gain : std::max(gain, hit(hand, held));
  }

  std::size_t up_;
  Counts shoe_;
  std::unordered_map<Set, DealerOdds> dealer_;
  std::unordered_map<Set, double> best_;
};

double game(const Counts& shoe) {
  double sum = 0;
  for (std::size_t up = 0; up < kKinds; ++up) {
    Counts unseen = shoe;
    if (unseen[up]-- > 0) sum += shoe[up] * Deal(up, unseen).round();
  }
  return sum / size_of(shoe);
}

// Rounding errors must not print a zero as -0.000000000000.
double tidy(double value) {
  return std::abs(value) < 5e-13 ? 0 : value;
}

// False if the line is no valid query.
bool answer(const std::string& topic, std::istream& words) {
  int decks = 0;
  if (!(words >> decks) || decks < 1 || decks > 8 || std::isgraph(words.peek()) != 0) return false;
  Counts unseen = full_shoe(decks);
  std::vector<std::size_t> cards;  // The up card, and then the hand.
  bool seen = false;
  std::string word;
  while (words >> word) {
    if (word == "seen" && !std::exchange(seen, true)) continue;
    const int rank = cardjudge::rank_named(word);
    const auto kind = static_cast<std::size_t>(blackjack::card_points(rank) - 1);
    if (rank == 0 || --unseen[kind] < 0) return false;
    if (!seen) cards.push_back(kind);
  }
  if (word == "seen" || points_in(unseen) < kFewestPoints) return false;

  if (topic == "game" && cards.empty()) {
    std::cout << tidy(game(unseen)) << '\n';
    return true;
  }
  if (topic == "dealer" && cards.size() == 1) {
    const DealerOdds ends = Deal(cards[0], unseen).dealer_ends();
    for (std::size_t end = 0; end < ends.size(); ++end) {
      std::cout << ends[end] << (end + 1 < ends.size() ? ' ' : '\n');
    }
    return true;
  }
  if (topic != "hand" || cards.size() < 3) return false;
  HandValue hand;
  for (std::size_t place = 1; place < cards.size(); ++place) {
    hand = hand.with(points_of(cards[place]));
  }
  if (hand.total() >= kBestTotal || without_natural(cards[0], unseen) == 0) return false;
  const Choice choice = Deal(cards[0], unseen).choice(hand);
  std::cout << "stand " << tidy(choice.stand) << " hit " << tidy(choice.hit)
            << (choice.hit_is_better() ? " best hit\n" : " best stand\n");
  return true;
}

int main() {
  std::cout << std::fixed << std::setprecision(12);
  std::string line, topic;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream words(line);
    if (words >> topic && !answer(topic, words)) {
      std::cerr << "line " << number << ": expected a game, dealer or hand query that can occur\n";
      return 2;
    }
  }
}

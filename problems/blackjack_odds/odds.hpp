// Exact blackjack odds, by dynamic programming over the sets of cards that the player can hold.
//
// The hole card is treated as if it were drawn after the player's cards, which changes no chance.
// A hand's gain is counted only over the rounds with no dealer's two-card 21, as zero in the rest.
// That needs no conditional chances, and both choices are scaled alike, so the best one stays best.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "fast/cards.hpp"
#include "fast/dealer.hpp"

namespace odds {

// Precondition, for every query: the unseen cards add up to 60 points, so that none can run out.
class Analyser {
 public:
  DealerOdds dealer_odds(std::size_t up, const Counts& unseen) {
    std::array<Counts, kLanes> shoes;
    shoes.fill(unseen);
    const TotalChances chances = dealer(up).chances(shoes, 0);
    DealerOdds result{};
    double bust = without_natural(up, unseen);
    result[kTotals] = 1 - bust;
    for (std::size_t total = 0; total < kTotals; ++total) {
      result[total] = chances[total][0];
      bust -= chances[total][0];
    }
    result.back() = bust;
    return result;
  }

  // Precondition: the hand is under 21, and the dealer may lack a two-card 21.
  Choice hand_odds(std::size_t up, HandValue hand, const Counts& unseen) {
    const std::vector<Draw> draws = all_draws(hand);
    const std::vector<std::size_t> possible = possible_draws(draws, unseen);
    std::vector<double> gains = standing_gains(up, draws, possible, unseen);
    const double stand = gains[0];
    const double hit = improve_by_hitting(up, draws, possible, unseen, gains);
    const double scale = without_natural(up, unseen);
    return {stand / scale, hit / scale};
  }

  double game_odds(const Counts& shoe) {
    const std::vector<Draw>& draws = every_draw_;
    const double size = size_of(shoe);
    double gain = 0;
    for (std::size_t up = 0; up < kKinds; ++up) {
      if (shoe[up] == 0) continue;
      Counts unseen = shoe;
      --unseen[up];
      const std::vector<std::size_t> possible = possible_draws(draws, unseen);
      std::vector<double> best = standing_gains(up, draws, possible, unseen);
      improve_by_hitting(up, draws, possible, unseen, best);
      for (std::size_t first = 0; first < kKinds; ++first) {
        for (std::size_t second = 0; second < kKinds; ++second) {
          const int ways = shoe[up] * unseen[first] * (unseen[second] - (first == second ? 1 : 0));
          if (ways <= 0) continue;
          const std::size_t hand = draws[draws[0].with[first]].with[second];
          const double dealer_natural = 1 - without_natural(up, left_after(draws[hand], unseen));
          const bool natural = draws[hand].value.total() == kBestTotal;
          gain += ways * (natural ? kBlackjackPays : best[hand] - dealer_natural);
        }
      }
    }
    return gain / (size * (size - 1) * (size - 2));
  }

 private:
  Dealer& dealer(std::size_t up) {
    return dealers_[up] ? *dealers_[up] : dealers_[up].emplace(up, every_draw_);
  }

  static Counts left_after(const Draw& draw, Counts unseen) {
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      unseen[kind] -= draw.counts[kind];
    }
    return unseen;
  }

  // Those that the unseen cards allow, smallest first.
  static std::vector<std::size_t> possible_draws(const std::vector<Draw>& draws,
                                                 const Counts& unseen) {
    std::vector<std::size_t> possible;
    possible.reserve(draws.size());
    std::vector<char> allowed(draws.size(), 1);
    for (std::size_t index = 0; index < draws.size(); ++index) {
      const Draw& draw = draws[index];
      const bool fits =
          allowed[draw.parent] != 0 && draw.counts[draw.last_kind] <= unseen[draw.last_kind];
      allowed[index] = fits ? 1 : 0;
      if (fits) possible.push_back(index);
    }
    return possible;
  }

  // A hand under 17 wins only by the dealer's bust, and a card that cannot bust the hand leaves
  // that chance the same on average. So such a hand should hit, and gets -1 here unless it is the
  // first.
  std::vector<double> standing_gains(std::size_t up, const std::vector<Draw>& draws,
                                     const std::vector<std::size_t>& possible,
                                     const Counts& unseen) {
    // Hands of one total go into a batch, since a high one need not know the dealer's low totals.
    std::array<std::vector<std::size_t>, kTotals + 1> by_total;  // Under 17, and 17 to 21.
    for (const std::size_t index : possible) {
      const HandValue hand = draws[index].value;
      const int place = std::max(hand.total() - blackjack::kDealerStandsOn + 1, 0);
      const bool hits_for_free = place == 0 && hand.hard_total + points_of(kTenKind) <= kBestTotal;
      if (index == 0 || !hits_for_free) by_total[static_cast<std::size_t>(place)].push_back(index);
    }
    std::vector<double> gains(draws.size(), -1);
    std::array<Counts, kLanes> shoes{};
    for (std::size_t place = 0; place < by_total.size(); ++place) {
      const std::vector<std::size_t>& hands = by_total[place];
      const std::size_t lowest = place == 0 ? 0 : place - 1;
      for (std::size_t first = 0; first < hands.size(); first += kLanes) {
        const std::size_t count = std::min(kLanes, hands.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
          shoes[lane] = left_after(draws[hands[first + lane]], unseen);
        }
        const TotalChances chances = dealer(up).chances(shoes, lowest);
        for (std::size_t lane = 0; lane < count; ++lane) {
          // Start from a win in every round, and take off 2 for each loss and 1 for each push.
          double gain = without_natural(up, shoes[lane]);
          for (std::size_t total = lowest; total < kTotals; ++total) {
            gain -= chances[total][lane] * (total + 1 == place ? 1 : 2);
          }
          gains[hands[first + lane]] = gain;
        }
      }
    }
    return gains;
  }

  // Raises each gain to that from hitting, where that is more. Returns the gain from hitting for
  // the first draw, which is the hand itself.
  static double improve_by_hitting(std::size_t up, const std::vector<Draw>& draws,
                                   const std::vector<std::size_t>& possible, const Counts& unseen,
                                   std::vector<double>& gains) {
    double hit = 0;
    for (auto index = possible.rbegin(); index != possible.rend(); ++index) {
      const Draw& draw = draws[*index];
      if (draw.value.total() == kBestTotal) continue;
      const Counts left = left_after(draw, unseen);
      const int size = size_of(left);
      const auto safe_kinds = std::min<std::size_t>(
          kKinds, static_cast<std::size_t>(kBestTotal - draw.value.hard_total));
      double safe_gain = 0;
      int busts = size;
      for (std::size_t kind = 0; kind < safe_kinds; ++kind) {
        safe_gain += left[kind] * gains[draw.with[kind]];
        busts -= left[kind];
      }
      // The ways to draw a card that busts, and then a hole card that makes no 21.
      const int makers = natural_makers(up, left);
      const int busting_makers = kTenKind - up >= safe_kinds ? makers : 0;
      const int losses = busts * (size - 1 - makers) + busting_makers;
      hit = (safe_gain * (size - 1) - losses) / (size * (size - 1));
      gains[*index] = std::max(gains[*index], hit);
    }
    return hit;
  }

  std::vector<Draw> every_draw_ = all_draws(HandValue{});
  std::array<std::optional<Dealer>, kKinds> dealers_;
};

}  // namespace odds

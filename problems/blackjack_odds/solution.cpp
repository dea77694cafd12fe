// Exact Blackjack Odds, by recursion over the next card. A hand's future depends on its cards but
// not on their order, so each set of cards is solved once: up to 3,000 of the player's, and for
// each of those a few hundred of the dealer's.
//
// The hole card is drawn last, which changes no chance. Where it makes a two-card 21, the player's
// choices gain 0. One division at the end gives the gain when it is known not to.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

int shoe[11];  // How many unseen cards are worth 1 to 10.
int unseen;    // And how many there are in all.

struct Hand {
  uint64_t counts = 0;  // Five bits for each worth, so that it is a key for the set of cards.
  int size = 0;
  int points = 0;  // With aces as 1.
  bool has_ace = false;

  Hand with(int card) const {
    return {counts + (uint64_t{1} << 5 * card), size + 1, points + card, has_ace || card == 1};
  }
  int total() const { return has_ace && points + 10 <= 21 ? points + 10 : points; }
  bool is_two_card_21() const { return size == 2 && total() == 21; }
};

// The mean of value(card) over the next card, which is out of the shoe during the call.
template <typename Value>
double mean(Value value) {
  double sum = 0;
  for (int card = 1; card <= 10; ++card) {
    if (shoe[card] == 0) continue;
    --shoe[card];
    --unseen;
    const double outcome = value(card);
    ++shoe[card];
    ++unseen;
    sum += shoe[card] * outcome;
  }
  return sum / unseen;
}

// What each end of the dealer's hand is worth: 17, 18, 19, 20, 21, a two-card 21, a bust.
using Payoffs = array<double, 7>;

// The dealer's values hold for one shoe and one set of payoffs. Numbering those questions is much
// faster than emptying the map for each.
struct Known {
  long long question = 0;
  double value = 0;
};
unordered_map<uint64_t, Known> dealer_values;
long long question = 0;

double dealer_plays(const Hand& dealer, const Payoffs& payoffs) {
  const int total = dealer.total();
  if (total > 21) return payoffs[6];
  if (total >= 17) return payoffs[dealer.is_two_card_21() ? 5 : size_t(total - 17)];
  Known& known = dealer_values[dealer.counts];
  if (known.question != question) {
    known = {question, mean([&](int card) { return dealer_plays(dealer.with(card), payoffs); })};
  }
  return known.value;
}

// The rounds in which the dealer shows one card.
struct Table {
  Hand dealer;
  unordered_map<uint64_t, double> best_gains = {};

  double mean_payoff(const Payoffs& payoffs) const {
    ++question;
    return dealer_plays(dealer, payoffs);
  }

  // The chance that the hole card makes no two-card 21, so that the player gets to choose.
  double goes_on() const {
    return mean([&](int hole) { return dealer.with(hole).is_two_card_21() ? 0.0 : 1.0; });
  }

  double stand(const Hand& hand) const {
    Payoffs payoffs = {0, 0, 0, 0, 0, 0, 1};
    for (int total = 17; total <= 21; ++total) {
      payoffs[size_t(total - 17)] = clamp(hand.total() - total, -1, 1);
    }
    return mean_payoff(payoffs);
  }

  double hit(const Hand& hand) {
    return mean([&](int card) { return best(hand.with(card)); });
  }

  double best(const Hand& hand) {
    if (hand.total() > 21) return -goes_on();
    if (best_gains.count(hand.counts) == 0) {
      const double gain = hand.total() == 21 ? stand(hand) : max(stand(hand), hit(hand));
      best_gains[hand.counts] = gain;
    }
    return best_gains[hand.counts];
  }

  // The gain from the whole round, for a player who has fewer than two cards so far.
  double deal(const Hand& hand) {
    if (hand.size < 2) return mean([&](int card) { return deal(hand.with(card)); });
    return hand.is_two_card_21() ? 1.5 : best(hand) - (1 - goes_on());
  }
};

// Fills the shoe, and lists the cards before "seen". False if the query names impossible cards.
bool read_cards(const vector<string>& words, vector<int>& cards) {
  static const map<string, int> worth = {{"A", 1},  {"2", 2},  {"3", 3}, {"4", 4}, {"5", 5},
                                         {"6", 6},  {"7", 7},  {"8", 8}, {"9", 9}, {"10", 10},
                                         {"J", 10}, {"Q", 10}, {"K", 10}};
  if (words.size() < 2 || words[1].size() != 1 || words[1] < "1" || words[1] > "8") return false;
  const int decks = stoi(words[1]);
  fill(shoe + 1, shoe + 10, 4 * decks);
  shoe[10] = 16 * decks;
  unseen = 52 * decks;
  int unseen_points = 340 * decks;
  const auto seen = find(words.begin(), words.end(), "seen");
  for (auto word = words.begin() + 2; word != words.end(); ++word) {
    if (word == seen) continue;
    if (worth.count(*word) == 0) return false;
    const int card = worth.at(*word);
    if (--shoe[card] < 0) return false;
    --unseen;
    unseen_points -= card;
    if (word < seen) cards.push_back(card);
  }
  return unseen_points >= 60 && words.back() != "seen";
}

// Rounding errors must not turn a zero into -0.000000000000.
double tidy(double value) {
  return abs(value) < 5e-13 ? 0 : value;
}

// False if there is no such query.
bool answer(const string& topic, const vector<int>& cards) {
  if (topic == "game" && cards.empty()) {
    cout << tidy(mean([](int up) { return Table{Hand().with(up)}.deal(Hand()); })) << '\n';
    return true;
  }
  if (cards.empty()) return false;
  Table table{Hand().with(cards[0])};
  Hand hand;
  for (size_t place = 1; place < cards.size() && hand.total() < 21; ++place) {
    hand = hand.with(cards[place]);
  }
  if (topic == "dealer" && hand.size == 0) {
    for (size_t end = 0; end < 7; ++end) {
      Payoffs payoffs = {};
      payoffs[end] = 1;  // The mean payoff is then the chance of that end.
      cout << table.mean_payoff(payoffs) << (end < 6 ? ' ' : '\n');
    }
    return true;
  }
  if (topic != "hand" || hand.size < 2 || hand.total() >= 21 || table.goes_on() == 0) return false;
  const double stand = table.stand(hand) / table.goes_on();
  const double hit = table.hit(hand) / table.goes_on();
  cout << "stand " << tidy(stand) << " hit " << tidy(hit) << " best "
       << (hit > stand + 1e-12 ? "hit" : "stand") << '\n';
  return true;
}

int main() {
  cout << fixed << setprecision(12);
  string line;
  for (int line_number = 1; getline(cin, line); ++line_number) {
    istringstream text(line);
    const vector<string> words(istream_iterator<string>(text), {});
    vector<int> cards;
    if (!words.empty() && !(read_cards(words, cards) && answer(words[0], cards))) {
      cerr << "line " << line_number << ": expected a game, dealer or hand query that can occur\n";
      return 2;
    }
  }
}

// Exact Blackjack Odds, by recursion over the next card. A hand's future depends on its cards but
// not on their order, so each set of cards is solved once: up to 3,000 of the player's, and for
// each of those a few hundred of the dealer's.
//
// The hole card is drawn last, which changes no chance. Where it makes a two-card 21, the player's
// choices gain 0. One division at the end gives the gain when it is known not to.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
using namespace std;

int shoe[11];  // How many unseen cards are worth 1 to 10.
int unseen;    // And how many there are in all.

struct Hand {
  uint64_t counts;  // Five bits for each worth, so that it is a key for the set of cards.
  int size;
  int points;  // With aces as 1.
  bool has_ace;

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
using Payoffs = double[7];

// The dealer's values hold for one shoe and one set of payoffs. Numbering those questions is much
// faster than emptying the map for each.
struct Known {
  long long question;
  double value;
};
unordered_map<uint64_t, Known> dealer_values;
long long question = 0;

double dealer_plays(const Hand& dealer, const Payoffs& payoffs) {
  const int total = dealer.total();
  if (total > 21) return payoffs[6];
  if (total >= 17) return payoffs[dealer.is_two_card_21() ? 5 : total - 17];
  Known& known = dealer_values[dealer.counts];
  if (known.question != question) {
    known = {question, mean([&](int card) { return dealer_plays(dealer.with(card), payoffs); })};
  }
  return known.value;
}

// The rounds in which the dealer shows one card.
struct Table {
  Hand dealer;
  unordered_map<uint64_t, double> best_gains;

  explicit Table(int up) : dealer(Hand().with(up)) {}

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
      payoffs[total - 17] = min(max(hand.total() - total, -1), 1);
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

// Rounding errors must not turn a zero into -0.000000000000.
double tidy(double value) {
  return abs(value) < 5e-13 ? 0 : value;
}

void answer_dealer(const Table& table) {
  for (int end = 0; end < 7; ++end) {
    Payoffs payoffs = {};
    payoffs[end] = 1;  // The mean payoff is then the chance of that end.
    cout << table.mean_payoff(payoffs) << (end < 6 ? ' ' : '\n');
  }
}

void answer_hand(Table table, const Hand& hand) {
  const double stand = table.stand(hand) / table.goes_on();
  const double hit = table.hit(hand) / table.goes_on();
  cout << "stand " << tidy(stand) << " hit " << tidy(hit) << " best "
       << (hit > stand + 1e-12 ? "hit" : "stand") << '\n';
}

void expect(bool is_readable) {
  if (is_readable) return;
  cerr << "expected game, dealer or hand, from 1 to 8 decks, and cards that they hold; the fast "
          "program also takes lists and Russian ranks\n";
  exit(2);
}

// Takes a card out of the shoe, and returns its worth.
int take(const string& name) {
  const bool is_court = name == "J" || name == "Q" || name == "K";
  const int card = name == "A" ? 1 : is_court ? 10 : atoi(name.c_str());
  expect(name == "A" || is_court || (card >= 2 && card <= 10 && name == to_string(card)));
  expect(shoe[card] > 0);
  --shoe[card];
  --unseen;
  return card;
}

int main() {
  cout << fixed << setprecision(12);
  for (string topic, line, name; cin >> topic;) {
    int decks = 0;
    cin >> decks;
    expect((topic == "game" || topic == "dealer" || topic == "hand") && decks >= 1 && decks <= 8);
    fill(shoe + 1, shoe + 10, 4 * decks);
    shoe[10] = 16 * decks;
    unseen = 52 * decks;

    istringstream cards(getline(cin, line) ? line : "");
    const int up = topic == "game" ? 0 : take(cards >> name ? name : "");
    Hand hand = Hand();
    while (cards >> name && name != "seen") {
      hand = hand.with(take(name));
    }
    while (cards >> name) {
      take(name);
    }
    expect(topic == "hand" ? hand.size >= 2 && hand.total() < 21 : hand.size == 0);
    if (topic == "game")
      cout << tidy(mean([](int card) { return Table(card).deal(Hand()); })) << '\n';
    if (topic == "dealer") answer_dealer(Table(up));
    if (topic == "hand") answer_hand(Table(up), hand);
  }
}

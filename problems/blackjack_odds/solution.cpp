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
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <unordered_map>
using namespace std;

// A card is its points: 1 for an ace, up to 10 for a ten, a jack, a queen or a king.
constexpr int kAce = 1;
constexpr int kTen = 10;

struct Hand {
  uint64_t key = 0;  // How many it has of each card, in five bits each. The order is forgotten.
  int size = 0;
  int points = 0;  // With aces as 1.
  bool has_ace = false;

  Hand with(int card) const {
    Hand larger = *this;
    larger.key += uint64_t{1} << (5 * card);
    larger.size += 1;
    larger.points += card;
    larger.has_ace = has_ace || card == kAce;
    return larger;
  }

  int total() const { return has_ace && points + 10 <= 21 ? points + 10 : points; }
  bool is_two_card_21() const { return size == 2 && total() == 21; }
};

// The cards that the player has not seen.
struct Shoe {
  int copies[kTen + 1] = {};
  int size = 0;

  void add(int card, int count) {
    copies[card] += count;
    size += count;
  }

  // The mean of value(card) over the next card, which is out of the shoe during the call.
  template <typename Value>
  double mean(Value value) {
    double sum = 0;
    for (int card = kAce; card <= kTen; ++card) {
      if (copies[card] == 0) continue;
      add(card, -1);
      const double outcome = value(card);
      add(card, +1);
      sum += copies[card] * outcome;
    }
    return sum / size;
  }
};

// The ways in which the dealer's hand can end, in the order of the output.
enum Ending { kOn17, kOn18, kOn19, kOn20, kOn21, kTwoCard21, kBust, kEndings };
using PerEnding = array<double, kEndings>;

// The rounds in which the dealer shows one given card. A gain here counts the rounds in which he
// has a two-card 21 as 0, unless its comment says otherwise.
class Table {
 public:
  Table(const Shoe& shoe, int up_card) : shoe_(shoe), shown_(Hand().with(up_card)) {}

  // Plays out the dealer's hand, where each ending pays the given amount.
  double mean_payoff(const PerEnding& payoffs) {
    ++question_;
    return dealer_plays(shown_, payoffs);
  }

  // The chance that the hole card makes no two-card 21, so that the player gets to choose.
  double chance_to_choose() {
    return shoe_.mean([&](int hole) { return shown_.with(hole).is_two_card_21() ? 0.0 : 1.0; });
  }

  double gain_from_standing(const Hand& hand) {
    PerEnding payoffs = {};
    for (size_t ending = kOn17; ending <= kOn21; ++ending) {
      const int dealer_total = 17 + int(ending);
      if (hand.total() > dealer_total) payoffs[ending] = 1;
      if (hand.total() < dealer_total) payoffs[ending] = -1;
    }
    payoffs[kBust] = 1;
    return mean_payoff(payoffs);
  }

  double gain_from_hitting(const Hand& hand) {
    return shoe_.mean([&](int card) { return best_gain(hand.with(card)); });
  }

  // Deals the rest of the player's first two cards. This gain includes the dealer's two-card 21.
  double gain_from_round(const Hand& hand) {
    if (hand.size < 2) {
      return shoe_.mean([&](int card) { return gain_from_round(hand.with(card)); });
    }
    if (hand.is_two_card_21()) return 1.5;
    const double chance_to_lose_at_once = 1 - chance_to_choose();
    return best_gain(hand) - chance_to_lose_at_once;
  }

 private:
  double best_gain(const Hand& hand) {
    // A bust loses 1, except in the rounds that count as 0.
    if (hand.total() > 21) return -chance_to_choose();
    if (best_gains_.count(hand.key) == 0) {
      double gain = gain_from_standing(hand);
      if (hand.total() < 21) gain = max(gain, gain_from_hitting(hand));
      best_gains_[hand.key] = gain;
    }
    return best_gains_[hand.key];
  }

  double dealer_plays(const Hand& dealer, const PerEnding& payoffs) {
    if (dealer.total() > 21) return payoffs[kBust];
    if (dealer.is_two_card_21()) return payoffs[kTwoCard21];
    if (dealer.total() >= 17) return payoffs[size_t(dealer.total() - 17)];
    Answer& known = dealer_answers_[dealer.key];
    if (known.question != question_) {
      known.payoff = shoe_.mean([&](int card) { return dealer_plays(dealer.with(card), payoffs); });
      known.question = question_;
    }
    return known.payoff;
  }

  // A payoff for the dealer's hand holds for one call of mean_payoff. Numbering those questions is
  // much faster than emptying the map for each.
  struct Answer {
    int question = 0;
    double payoff = 0;
  };

  Shoe shoe_;
  Hand shown_;
  int question_ = 0;
  unordered_map<uint64_t, Answer> dealer_answers_;
  unordered_map<uint64_t, double> best_gains_;
};

// Rounding errors must not turn a zero into -0.000000000000.
double without_negative_zero(double gain) {
  return abs(gain) < 5e-13 ? 0 : gain;
}

void answer_game(Shoe shoe) {
  const double gain =
      shoe.mean([&](int up_card) { return Table(shoe, up_card).gain_from_round(Hand()); });
  cout << without_negative_zero(gain) << '\n';
}

void answer_dealer(const Shoe& shoe, int up_card) {
  Table table(shoe, up_card);
  for (size_t ending = 0; ending < kEndings; ++ending) {
    PerEnding payoffs = {};
    payoffs[ending] = 1;  // The mean payoff is then the chance of that ending.
    cout << table.mean_payoff(payoffs) << (ending + 1 < kEndings ? ' ' : '\n');
  }
}

void answer_hand(const Shoe& shoe, int up_card, const Hand& hand) {
  Table table(shoe, up_card);
  const double stand = table.gain_from_standing(hand) / table.chance_to_choose();
  const double hit = table.gain_from_hitting(hand) / table.chance_to_choose();
  cout << "stand " << without_negative_zero(stand) << " hit " << without_negative_zero(hit)
       << " best " << (hit > stand + 1e-12 ? "hit" : "stand") << '\n';
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

struct Query {
  string topic;
  Shoe shoe;  // Without the cards that the query names.
  int up_card = 0;
  Hand hand;
};

// Reads the next word of the line, or "" if there is none.
string read_word(istream& line) {
  string word;
  line >> word;
  return word;
}

Shoe read_decks(const string& word) {
  char* end = nullptr;
  const long decks = strtol(word.c_str(), &end, 10);
  expect(*end == '\0' && 1 <= decks && decks <= 8, "a number of decks from 1 to 8");
  Shoe shoe;
  for (int card = kAce; card <= kTen; ++card) {
    shoe.add(card, (card == kTen ? 16 : 4) * int(decks));
  }
  return shoe;
}

// Takes the named card out of the shoe, and returns it.
int take_card(Shoe& shoe, const string& name) {
  static const map<string, int> cards = {{"A", 1},  {"2", 2},  {"3", 3}, {"4", 4}, {"5", 5},
                                         {"6", 6},  {"7", 7},  {"8", 8}, {"9", 9}, {"10", 10},
                                         {"J", 10}, {"Q", 10}, {"K", 10}};
  expect(cards.count(name) == 1, "one of the ranks A, 2 to 10, J, Q and K");
  const int card = cards.at(name);
  expect(shoe.copies[card] > 0, "no more cards of a rank than the shoe holds");
  shoe.add(card, -1);
  return card;
}

// Without these checks, a mean or a gain could be 0 / 0.
void expect_an_answer(const Query& query) {
  int unseen_points = 0;
  for (int card = kAce; card <= kTen; ++card) {
    unseen_points += card * query.shoe.copies[card];
  }
  expect(unseen_points >= 60, "unseen cards that add up to at least 60");
  if (query.topic == "hand") {
    expect(Table(query.shoe, query.up_card).chance_to_choose() > 0,
           "an unseen card that would not give the dealer 21");
  }
}

Query read_query(const string& text) {
  istringstream line(text);
  Query query;
  query.topic = read_word(line);
  expect(query.topic == "game" || query.topic == "dealer" || query.topic == "hand",
         "game, dealer or hand");
  query.shoe = read_decks(read_word(line));
  if (query.topic != "game") query.up_card = take_card(query.shoe, read_word(line));
  for (string name; line >> name && name != "seen";) {
    expect(query.topic == "hand", "'seen' or the end of the line");
    query.hand = query.hand.with(take_card(query.shoe, name));
  }
  for (string name; line >> name;) {
    take_card(query.shoe, name);
  }
  if (query.topic == "hand") {
    expect(query.hand.size >= 2 && query.hand.total() < 21, "two or more cards, under 21 in all");
  }
  expect_an_answer(query);
  return query;
}

int main() {
  cout << fixed << setprecision(12);
  for (string line; getline(cin >> ws, line);) {
    const Query query = read_query(line);
    if (query.topic == "game") {
      answer_game(query.shoe);
    } else if (query.topic == "dealer") {
      answer_dealer(query.shoe, query.up_card);
    } else {
      answer_hand(query.shoe, query.up_card, query.hand);
    }
  }
}

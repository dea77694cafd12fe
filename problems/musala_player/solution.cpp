// Playing the Stock Game. Go all in on the company that a card raises, but prefer the card that
// leaves the rival nothing cheap to buy, and hold as little as possible through the rival's move.
// Each `turn` line has the whole position, so the rival's moves need no reading. O(cards) a move.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

using Four = array<int, 4>;  // A number for each of the companies A to D.

struct Card {
  string name;  // As it is played,
  string held;  // and as it is in the hand, with a ?.
  int rise;     // 100, 60 or 40; or 2, for a card that doubles.
  size_t up, down;

  // Before the ceiling and the floor.
  Four prices_after(Four prices) const {
    if (rise == 100) {
      for (size_t company = 0; company < 4; ++company) {
        prices[company] += company == up ? 100 : -10;
      }
    } else if (rise == 2) {
      prices[up] *= 2;
      prices[down] = prices[down] / 20 * 10;
    } else {
      prices[up] += rise;
      prices[down] -= rise == 60 ? 30 : 50;
    }
    return prices;
  }
};

// The ways to play a card of the hand: none, if the deck has no such card.
vector<Card> ways_to_play(const string& held) {
  vector<Card> ways;
  const string names[4] = {"A", "B", "C", "D"};
  for (size_t printed = 0; printed < 4; ++printed) {
    const string& x = names[printed];
    if (held == "100_" + x + "_10_3") ways.push_back({held, held, 100, printed, printed});
    for (size_t chosen = 0; chosen < 4; ++chosen) {
      if (chosen == printed) continue;
      string name = held;
      replace(name.begin(), name.end(), '?', names[chosen][0]);
      if (held == "2x_" + x + "_1/2_?") ways.push_back({name, held, 2, printed, chosen});
      if (held == "1/2_" + x + "_2x_?") ways.push_back({name, held, 2, chosen, printed});
      if (held == "60_" + x + "_30_?") ways.push_back({name, held, 60, printed, chosen});
      if (held == "40_?_50_" + x) ways.push_back({name, held, 40, chosen, printed});
    }
  }
  return ways;
}

// We are player 0, and the rival is player 1.
struct Position {
  int turn;
  Four prices;
  int cash[2];
  Four shares[2];

  int worth(int player) const {
    int value = cash[player];
    for (size_t company = 0; company < 4; ++company) {
      value += shares[player][company] * prices[company];
    }
    return value;
  }

  int affordable(size_t company, int money) const {
    return min(money / prices[company], 40 - shares[0][company] - shares[1][company]);
  }

  // Sells all but `kept` of each company besides `wanted`, and spends the cash on that one if it
  // `buys`. Returns the trade.
  Four move_into(size_t wanted, bool buys, const Four& kept) {
    Four order = Four();
    for (size_t company = 0; company < 4; ++company) {
      if (company != wanted) order[company] = min(kept[company] - shares[0][company], 0);
      shares[0][company] += order[company];
      cash[0] -= order[company] * prices[company];
    }
    if (buys) {
      order[wanted] = affordable(wanted, cash[0]);
      shares[0][wanted] += order[wanted];
      cash[0] -= order[wanted] * prices[wanted];
    }
    return order;
  }

  void play(const Card& card) {
    prices = card.prices_after(prices);
    for (int player = 0; player < 2; ++player) {
      cash[player] += max(prices[card.up] - 250, 0) * shares[player][card.up];
      for (size_t company = 0; company < 4; ++company) {
        if (prices[company] >= 10) continue;
        int& held = shares[player][company];
        held = min(held, cash[player] / 20);
        cash[player] -= 20 * held;
      }
    }
    for (int& price : prices) {
      price = min(max(price, 10), 250);
    }
  }
};

constexpr size_t kNoCompany = 4;

// An all-in purchase and a card, and what they lead to.
struct Plan {
  Card card;
  Position after;
  Four first_trade;

  Plan(const Position& position, const Card& played) : card(played), after(position) {
    first_trade = after.move_into(card.up, position.turn < 10, Four());
    after.play(card);
  }

  int value() const {
    int rival_can_buy = 0;
    for (size_t company = 0; company < 4; ++company) {
      rival_can_buy = max(rival_can_buy, after.affordable(company, after.worth(1)));
    }
    const int exposed = first_trade[card.up] * after.prices[card.up];
    const int better_kept = card.rise == 2 ? 500 : 0;  // A doubling pays more later.
    return after.worth(0) - after.worth(1) - 150 * rival_can_buy - exposed / 2 - better_kept;
  }

  // Sells what it may. But the last turn may not buy what its card raises, so that is bought now.
  Four second_trade(const vector<string>& hand_left) const {
    Four kept = Four();
    kept[card.up] = first_trade[card.up];
    Four best = Position(after).move_into(kNoCompany, false, kept);
    if (hand_left.size() != 1) return best;
    int best_gain = 0;
    for (const Card& last : ways_to_play(hand_left[0])) {
      const Four order = Position(after).move_into(last.up, true, kept);
      const int rise = last.prices_after(after.prices)[last.up] - after.prices[last.up];
      if (order[last.up] * rise <= best_gain) continue;
      best_gain = order[last.up] * rise;
      best = order;
    }
    return best;
  }
};

ostream& operator<<(ostream& out, const Four& order) {
  return out << '(' << order[0] << ',' << order[1] << ',' << order[2] << ',' << order[3] << ')';
}

void make_move(const Position& position, vector<string>& hand) {
  Plan best(position, ways_to_play(hand[0])[0]);
  for (const string& held : hand) {
    for (const Card& card : ways_to_play(held)) {
      const Plan plan(position, card);
      if (plan.value() > best.value()) best = plan;
    }
  }
  hand.erase(find(hand.begin(), hand.end(), best.card.held));
  cout << best.first_trade << '(' << best.card.name << ')' << best.second_trade(hand) << endl;
}

istream& operator>>(istream& in, Four& four) {
  return in >> four[0] >> four[1] >> four[2] >> four[3];
}

void expect(bool is_readable) {
  if (is_readable) return;
  cerr << "expected the protocol's lines, with a hand before each turn; the fast program also "
          "takes capitals and comments\n";
  exit(2);
}

int main() {
  vector<string> hand;
  for (string word, prices, you, other; cin >> word;) {
    if (word == "hand") {
      hand.resize(10);
      for (string& held : hand) {
        expect(cin >> held && !ways_to_play(held).empty());
      }
    } else if (word == "turn") {
      Position now = Position();
      cin >> now.turn >> prices >> now.prices;
      cin >> you >> now.cash[0] >> now.shares[0] >> other >> now.cash[1] >> now.shares[1];
      expect(cin && prices == "prices" && you == "you" && other == "other" && !hand.empty());
      expect(*min_element(now.prices.begin(), now.prices.end()) > 0);
      make_move(now, hand);
    } else {  // The other lines are skipped.
      expect(word == "game" || word == "rival" || (word == "result" && cin >> word));
      cin >> word;
    }
  }
}

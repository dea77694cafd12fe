// The Musala Stock Game. Simulate it, with the checks in the statement's order. O(1) a move.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
using namespace std;

using Four = array<int, 4>;  // A number for each of the companies A to D.

struct Card {
  int rise;  // 100, 60 or 40; or 2, for a card that doubles.
  size_t up, down;
};

struct Move {
  Four first;
  Card card;
  Four second;
};

ostream& operator<<(ostream& out, const Four& four) {
  return out << four[0] << ' ' << four[1] << ' ' << four[2] << ' ' << four[3];
}

struct Game {
  int turns = 10;
  int turn = 1, mover = 0;
  bool forfeited = false;
  Four prices = {100, 100, 100, 100};
  Four shares[2] = {};
  int cash[2] = {300, 300};

  int value_of(const Four& counts) const {
    int value = 0;
    for (size_t company = 0; company < 4; ++company) {
      value += counts[company] * prices[company];
    }
    return value;
  }

  // Makes the trade, and returns the first rule that it broke, or "". A broken rule ends the game,
  // so nothing has to be undone. `earlier` is the trade before the card.
  string trade(const Four& order, const Four& earlier) {
    bool no_shares = false, resale = false, bank_empty = false;
    for (size_t company = 0; company < 4; ++company) {
      const int held = shares[mover][company] += order[company];
      no_shares |= held < 0;
      resale |= order[company] < 0 && held < earlier[company];
      bank_empty |= held + shares[1 - mover][company] > 40;
    }
    cash[mover] -= value_of(order);  // Sales settle first, so only the net cost counts.
    if (no_shares) return "no-shares";
    if (resale) return "resale";
    if (bank_empty) return "bank-empty";
    return cash[mover] < 0 ? "no-cash" : "";
  }

  void play_card(const Card& card) {
    if (card.rise == 100) {
      for (size_t company = 0; company < 4; ++company) {
        prices[company] += company == card.up ? 100 : -10;
      }
    } else if (card.rise == 2) {
      prices[card.up] *= 2;
      prices[card.down] = prices[card.down] / 20 * 10;
    } else {
      prices[card.up] += card.rise;
      prices[card.down] -= card.rise == 60 ? 30 : 50;
    }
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
      price = clamp(price, 10, 250);
    }
  }

  // Returns the first rule that the move broke, or "".
  string make(const Move& move) {
    if (turn > turns) return "game-over";
    if (string fault = trade(move.first, {}); !fault.empty()) return fault;
    if (turn == turns && move.first[move.card.up] > 0) return "last-move";
    play_card(move.card);
    return trade(move.second, move.first);
  }

  void print_standings() const {
    int worth[2];
    for (int player = 0; player < 2; ++player) {
      worth[player] = cash[player] + value_of(shares[player]);
      cout << "player " << player + 1 << " shares " << shares[player] << " cash " << cash[player]
           << " worth " << worth[player] << '\n';
    }
    if (turn <= turns) {
      cout << "unfinished\n";
    } else if (worth[0] == worth[1]) {
      cout << "draw\n";
    } else {
      cout << "winner " << (worth[0] > worth[1] ? 1 : 2) << '\n';
    }
  }

  void referee(const Move& move) {
    if (forfeited) return;
    if (const string fault = make(move); !fault.empty()) {
      cout << "illegal turn " << turn << " player " << mover + 1 << ' ' << fault << '\n';
      forfeited = true;
      return;
    }
    cout << "turn " << turn << " player " << mover + 1 << " prices " << prices << " cash "
         << cash[mover] << '\n';
    turn += mover;
    mover = 1 - mover;
    if (turn > turns) print_standings();
  }

  void close() const {
    if (!forfeited && turn <= turns) print_standings();
  }
};

string joined(const string& first, const string& second) {
  return first + '_' + second;
}

// There are only 76 spellings, so listing them is easier than taking one apart.
map<string, Card> cards_by_name() {
  map<string, Card> cards;
  const string names[4] = {"A", "B", "C", "D"};
  for (size_t up = 0; up < 4; ++up) {
    cards["100_" + names[up] + "_10_3"] = {100, up, up};
    for (size_t down = 0; down < 4; ++down) {
      if (down == up) continue;
      const auto add = [&](int rise, const string& rises, const string& falls) {
        cards[joined(rises, falls)] = cards[joined(falls, rises)] = {rise, up, down};
      };
      add(2, "2x_" + names[up], "1/2_" + names[down]);
      add(60, "60_" + names[up], "30_" + names[down]);
      add(40, "40_" + names[up], "50_" + names[down]);
    }
  }
  return cards;
}

bool read_trade(istream& text, Four& order) {
  char before = '(';
  for (int& count : order) {
    if (text.get() != before || !(text >> count) || count < -1000000 || count > 1000000) {
      return false;
    }
    before = ',';
  }
  return text.get() == ')';
}

bool read_move(istream& text, Move& move) {
  static const map<string, Card> cards = cards_by_name();
  string name;
  if (!read_trade(text, move.first) || text.get() != '(') return false;
  if (!getline(text, name, ')') || cards.count(name) == 0) return false;
  move.card = cards.at(name);
  return read_trade(text, move.second) && (text >> ws).eof();
}

bool read_game(istream& text, int& turns) {
  string word;
  if (!(text >> word) || word != "game") return false;
  if ((text >> ws).eof()) return true;
  return text >> turns && turns >= 1 && turns <= 1000 && (text >> ws).eof();
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  Game game;
  bool started = false;
  string line;
  for (int line_number = 1; getline(cin, line); ++line_number) {
    istringstream text(line);
    if ((text >> ws).eof()) continue;
    const bool is_move = text.peek() == '(';
    Move move = {};
    int turns = 10;
    if (is_move && read_move(text, move)) {
      game.referee(move);
    } else if (!is_move && read_game(text, turns)) {
      if (started) game.close();
      game = Game{turns};
    } else {
      cerr << "line " << line_number << ": expected (A,B,C,D)(CARD)(A,B,C,D) or 'game [TURNS]'\n";
      return 2;
    }
    started = true;
  }
  if (started) game.close();
}

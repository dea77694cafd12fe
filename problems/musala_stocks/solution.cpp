// The Musala Stock Game. Simulate it, with the checks in the statement's order. O(1) a move.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

struct Move {
  int first[4], second[4];  // The two trades, for the companies A to D.
  int rise, up;             // 100, 60 or 40, or 2 for a card that doubles; and its company.
  int fall, down;
};

struct Game {
  int turns = 10, turn = 1, mover = 0;
  bool forfeited = false;
  int prices[4] = {100, 100, 100, 100};
  int shares[2][4] = {};
  int cash[2] = {300, 300};

  int value_of(const int* counts) const {
    int value = 0;
    for (int company = 0; company < 4; ++company) {
      value += counts[company] * prices[company];
    }
    return value;
  }

  // Makes the trade, and returns the first rule that it broke, or "". A broken rule ends the game,
  // so nothing has to be undone. `earlier` is the trade before the card.
  string trade(const int* order, const int* earlier) {
    bool no_shares = false, resale = false, bank_empty = false;
    for (int company = 0; company < 4; ++company) {
      const int held = shares[mover][company] += order[company];
      no_shares |= held < 0;
      resale |= order[company] < 0 && held < earlier[company];
      bank_empty |= held + shares[1 - mover][company] > 40;
    }
    if (no_shares) return "no-shares";
    if (resale) return "resale";
    if (bank_empty) return "bank-empty";
    cash[mover] -= value_of(order);  // Sales settle first, so only the net cost counts.
    return cash[mover] < 0 ? "no-cash" : "";
  }

  void play_card(const Move& move) {
    for (int company = 0; company < 4; ++company) {
      int& price = prices[company];
      if (company == move.up) {
        price += move.rise == 2 ? price : move.rise;
      } else if (company == move.down || move.rise == 100) {
        price = move.rise == 2 ? price / 20 * 10 : price - move.fall;
      }
    }
    for (int player = 0; player < 2; ++player) {
      cash[player] += max(prices[move.up] - 250, 0) * shares[player][move.up];
      for (int company = 0; company < 4; ++company) {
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

  // Returns the first rule that the move broke, or "".
  string make(const Move& move) {
    if (turn > turns) return "game-over";
    const int nothing[4] = {};
    string fault = trade(move.first, nothing);
    if (!fault.empty()) return fault;
    if (turn == turns && move.first[move.up] > 0) return "last-move";
    play_card(move);
    return trade(move.second, move.first);
  }

  void show_standings() const {
    int worth[2];
    for (int player = 0; player < 2; ++player) {
      const int* held = shares[player];
      worth[player] = cash[player] + value_of(held);
      printf("player %d shares %d %d %d %d cash %d worth %d\n", player + 1, held[0], held[1],
             held[2], held[3], cash[player], worth[player]);
    }
    const char* winner = worth[0] > worth[1] ? "winner 1" : "winner 2";
    puts(turn <= turns ? "unfinished" : worth[0] == worth[1] ? "draw" : winner);
  }

  void referee(const Move& move) {
    if (forfeited) return;
    const string fault = make(move);
    if (!fault.empty()) {
      printf("illegal turn %d player %d %s\n", turn, mover + 1, fault.c_str());
      forfeited = true;
      return;
    }
    printf("turn %d player %d prices %d %d %d %d cash %d\n", turn, mover + 1, prices[0], prices[1],
           prices[2], prices[3], cash[mover]);
    turn += mover;
    mover = 1 - mover;
    if (turn > turns) show_standings();
  }

  void close() const {
    if (!forfeited && turn <= turns) show_standings();
  }
};

void expect(bool is_readable) {
  if (is_readable) return;
  cerr << "expected (A,B,C,D)(CARD)(A,B,C,D) or 'game [TURNS]'; the fast program also takes "
          "spaces, small letters and Cyrillic\n";
  exit(2);
}

// A card is two halves such as 60_A and 30_B, in either order. atoi reads 2x as 2, and 1/2 as 1.
Move read_move(const string& word) {
  Move move = {};
  int *a = move.first, *b = move.second;
  char rise[4] = "", fall[4] = "", up = 0, down = 0, end[3] = "";
  sscanf(word.c_str(), "(%8d,%8d,%8d,%8d)(%3[^_]_%c_%3[^_]_%c)(%8d,%8d,%8d,%8d%2s", a, a + 1, a + 2,
         a + 3, rise, &up, fall, &down, b, b + 1, b + 2, b + 3, end);
  const bool falls_first = rise == string("1/2") || rise == string("30") || rise == string("50");
  if (falls_first) swap(rise, fall), swap(up, down);
  move.rise = atoi(rise), move.up = up - 'A';
  move.fall = atoi(fall), move.down = down - 'A';
  const string kind = string(rise) + '_' + fall;
  const bool is_pair = kind == "2x_1/2" || kind == "60_30" || kind == "40_50";
  expect(end == string(")") && up >= 'A' && up <= 'D' &&
         (is_pair ? down >= 'A' && down <= 'D' && down != up : kind == "100_10" && down == '3'));
  return move;
}

int main() {
  ios::sync_with_stdio(false);
  Game game;
  bool started = false;
  for (string word; cin >> word; started = true) {
    if (word == "game") {
      if (started) game.close();
      game = Game();
      if (isdigit((cin >> ws).peek())) expect(cin >> game.turns && game.turns > 0);
    } else {
      game.referee(read_move(word));
    }
  }
  if (started) game.close();
}

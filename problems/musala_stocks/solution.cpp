// The Musala Stock Game. Simulate it, with the checks in the statement's order. O(1) a move.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

constexpr size_t kCompanies = 4;
constexpr int kSharesPerCompany = 40;
constexpr int kLowestPrice = 10;
constexpr int kHighestPrice = 250;
constexpr int kPenaltyPerShare = 20;
constexpr int kDefaultTurns = 10;

using PerCompany = array<int, kCompanies>;  // A number for each of A to D.

enum class CardKind { kHundred, kDouble, kSixty, kForty };

struct Card {
  CardKind kind;
  size_t raised;   // The statement's X,
  size_t lowered;  // and its Y. A hundred has no Y.
};

// The new prices may be out of range.
void change_prices(const Card& card, PerCompany& prices) {
  switch (card.kind) {
    case CardKind::kHundred:
      for (size_t company = 0; company < kCompanies; ++company) {
        prices[company] += company == card.raised ? 100 : -10;
      }
      break;
    case CardKind::kDouble:
      prices[card.raised] *= 2;
      prices[card.lowered] /= 2;
      prices[card.lowered] -= prices[card.lowered] % 10;
      break;
    case CardKind::kSixty:
      prices[card.raised] += 60;
      prices[card.lowered] -= 30;
      break;
    case CardKind::kForty:
      prices[card.raised] += 40;
      prices[card.lowered] -= 50;
      break;
  }
}

struct Move {
  PerCompany first_trade;
  Card card;
  PerCompany second_trade;
};

struct Player {
  int cash = 300;
  PerCompany shares = {};
};

struct Game {
  int turns;
  int moves_made = 0;
  PerCompany prices = {{100, 100, 100, 100}};
  Player players[2];

  explicit Game(int turns_each) : turns(turns_each) {}

  int turn() const { return moves_made / 2 + 1; }
  int mover() const { return moves_made % 2; }
  bool is_over() const { return turn() > turns; }

  int in_bank(size_t company) const {
    return kSharesPerCompany - players[0].shares[company] - players[1].shares[company];
  }

  int value_of(const PerCompany& shares) const {
    int value = 0;
    for (size_t company = 0; company < kCompanies; ++company) {
      value += shares[company] * prices[company];
    }
    return value;
  }

  int worth(int player) const { return players[player].cash + value_of(players[player].shares); }
};

// Returns the first rule that the trade breaks. If there is none, makes the trade and returns "".
string make_trade(Game& game, const PerCompany& trade, const PerCompany& bought_before_card) {
  Player& player = game.players[game.mover()];
  for (size_t company = 0; company < kCompanies; ++company) {
    if (trade[company] < -player.shares[company]) return "no-shares";
  }
  for (size_t company = 0; company < kCompanies; ++company) {
    const bool sells = trade[company] < 0;
    if (sells && player.shares[company] + trade[company] < bought_before_card[company]) {
      return "resale";
    }
  }
  for (size_t company = 0; company < kCompanies; ++company) {
    if (trade[company] > game.in_bank(company)) return "bank-empty";
  }
  const int net_cost = game.value_of(trade);  // Sales can pay for purchases.
  if (net_cost > player.cash) return "no-cash";

  player.cash -= net_cost;
  for (size_t company = 0; company < kCompanies; ++company) {
    player.shares[company] += trade[company];
  }
  return "";
}

void play_card(Game& game, const Card& card) {
  change_prices(card, game.prices);

  const int excess = max(game.prices[card.raised] - kHighestPrice, 0);
  game.prices[card.raised] -= excess;
  for (Player& player : game.players) {
    player.cash += excess * player.shares[card.raised];
  }

  for (size_t company = 0; company < kCompanies; ++company) {
    if (game.prices[company] >= kLowestPrice) continue;
    game.prices[company] = kLowestPrice;
    for (Player& player : game.players) {
      const int paid_for = min(player.shares[company], player.cash / kPenaltyPerShare);
      player.cash -= paid_for * kPenaltyPerShare;
      player.shares[company] = paid_for;
    }
  }
}

// Returns the first rule that the move breaks, or "". A broken rule ends the game, so a move that
// is half made need not be undone.
string make_move(Game& game, const Move& move) {
  if (game.is_over()) return "game-over";
  string broken_rule = make_trade(game, move.first_trade, PerCompany());
  if (!broken_rule.empty()) return broken_rule;
  if (game.turn() == game.turns && move.first_trade[move.card.raised] > 0) return "last-move";
  play_card(game, move.card);
  return make_trade(game, move.second_trade, move.first_trade);
}

ostream& operator<<(ostream& out, const PerCompany& numbers) {
  return out << numbers[0] << ' ' << numbers[1] << ' ' << numbers[2] << ' ' << numbers[3];
}

const char* outcome(const Game& game) {
  if (!game.is_over()) return "unfinished";
  if (game.worth(0) == game.worth(1)) return "draw";
  return game.worth(0) > game.worth(1) ? "winner 1" : "winner 2";
}

void print_closing_lines(const Game& game) {
  for (int player = 0; player < 2; ++player) {
    cout << "player " << player + 1 << " shares " << game.players[player].shares << " cash "
         << game.players[player].cash << " worth " << game.worth(player) << '\n';
  }
  cout << outcome(game) << '\n';
}

// A game as the input gives it.
struct Transcript {
  int turns;
  vector<Move> moves;
};

void referee(const Transcript& transcript) {
  Game game(transcript.turns);
  for (const Move& move : transcript.moves) {
    const string broken_rule = make_move(game, move);
    if (!broken_rule.empty()) {
      cout << "illegal turn " << game.turn() << " player " << game.mover() + 1 << ' ' << broken_rule
           << '\n';
      return;
    }
    cout << "turn " << game.turn() << " player " << game.mover() + 1 << " prices " << game.prices
         << " cash " << game.players[game.mover()].cash << '\n';
    ++game.moves_made;
    if (game.is_over()) print_closing_lines(game);
  }
  if (!game.is_over()) print_closing_lines(game);
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

// There are only 76 names, so list them all instead of taking a name apart.
map<string, Card> cards_by_name() {
  map<string, Card> cards;
  const auto add_both_ways = [&](const string& rise, const string& fall, const Card& card) {
    cards[rise + '_' + fall] = card;
    cards[fall + '_' + rise] = card;
  };
  for (size_t raised = 0; raised < kCompanies; ++raised) {
    const string x(1, "ABCD"[raised]);
    cards["100_" + x + "_10_3"] = {CardKind::kHundred, raised, raised};
    for (size_t lowered = 0; lowered < kCompanies; ++lowered) {
      if (lowered == raised) continue;
      const string y(1, "ABCD"[lowered]);
      add_both_ways("2x_" + x, "1/2_" + y, {CardKind::kDouble, raised, lowered});
      add_both_ways("60_" + x, "30_" + y, {CardKind::kSixty, raised, lowered});
      add_both_ways("40_" + x, "50_" + y, {CardKind::kForty, raised, lowered});
    }
  }
  return cards;
}

void read_mark(char mark) {
  const int next = cin.get();
  expect(next == mark, "a move such as (2,0,0,0)(100_A_10_3)(0,0,0,0)");
}

PerCompany read_trade() {
  PerCompany trade = {};
  read_mark('(');
  for (size_t company = 0; company < kCompanies; ++company) {
    cin >> trade[company];  // If this fails, so does reading the mark.
    read_mark(company + 1 < kCompanies ? ',' : ')');
  }
  return trade;
}

Card read_card() {
  static const map<string, Card> cards = cards_by_name();
  read_mark('(');
  string name;
  getline(cin, name, ')');
  const size_t cyrillic_a = name.find("\xD0\x90");  // The contest's own example has one, in UTF-8.
  if (cyrillic_a != string::npos) name.replace(cyrillic_a, 2, "A");
  const auto found = cards.find(name);
  expect(found != cards.end(), "a card such as 100_A_10_3, 2x_A_1/2_B, 60_A_30_B or 40_A_50_B");
  return found->second;
}

// Reads up to the end of the line, and leaves out the blanks there.
string read_rest_of_line() {
  string rest;
  getline(cin, rest);
  return rest.substr(0, rest.find_last_not_of(" \t\r") + 1);
}

Move read_move() {
  Move move = {};
  move.first_trade = read_trade();
  move.card = read_card();
  move.second_trade = read_trade();
  const string rest = read_rest_of_line();
  expect(rest.empty(), "the end of the line after a move");
  return move;
}

// Reads `game` or `game TURNS`. The bound on the turns keeps all money within an int.
int read_turns() {
  string keyword;
  cin >> keyword;
  expect(keyword == "game", "a move, or a line such as 'game 10'");
  const string number = read_rest_of_line();
  if (number.empty()) return kDefaultTurns;
  char* end = nullptr;
  const long turns = strtol(number.c_str(), &end, 10);
  expect(*end == '\0' && 1 <= turns && turns <= 1000, "a number of turns from 1 to 1000");
  return int(turns);
}

// Skips blank lines. Returns EOF at the end of the input.
int next_character() {
  return (cin >> ws).peek();
}

// Only the first game can start without a `game` line.
Transcript read_transcript() {
  Transcript transcript = {next_character() == '(' ? kDefaultTurns : read_turns(), {}};
  while (next_character() == '(') {
    transcript.moves.push_back(read_move());
  }
  return transcript;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  // Everything is read first, or a mistyped move would make its game look unfinished.
  vector<Transcript> transcripts;
  while (next_character() != EOF) {
    transcripts.push_back(read_transcript());
  }
  for (const Transcript& transcript : transcripts) {
    referee(transcript);
  }
}

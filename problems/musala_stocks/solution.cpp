// The Musala Stock Game: referees each move, and prints the prices and the result. O(1) a move.
#include <cstddef>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>

#include "card_names.hpp"
#include "game.hpp"

using namespace stocks;

// Reads (A,B,C,D).
bool read_trade(std::istream& text, PerCompany& trade) {
  for (std::size_t company = 0; company < kCompanies; ++company) {
    int& shares = trade[company];
    if (text.get() != (company == 0 ? '(' : ',') || !(text >> shares)) return false;
    if (shares < -kLargestTrade || shares > kLargestTrade) return false;
  }
  return text.get() == ')';
}

bool read_move(std::istream& text, Move& move) {
  static const auto cards = cards_by_name();
  std::string name;
  if (!read_trade(text, move.first_trade) || text.get() != '(') return false;
  if (!std::getline(text, name, ')') || cards.count(name) == 0) return false;
  move.card = cards.at(name);
  return read_trade(text, move.second_trade);
}

std::ostream& operator<<(std::ostream& out, const PerCompany& each) {
  return out << each[0] << ' ' << each[1] << ' ' << each[2] << ' ' << each[3];
}

void print_standings(const Game& game) {
  for (std::size_t index = 0; index < 2; ++index) {
    std::cout << "player " << index + 1 << " shares " << game.player(index).shares << " cash "
              << game.player(index).cash << " worth " << game.worth(index) << '\n';
  }
  std::cout << game.standing() << '\n';
}

// Returns whether the move was legal.
bool referee(Game& game, const Move& move) {
  const std::size_t mover = game.mover();
  const int turn = game.turn();
  const std::optional<Fault> fault = game.play(move);
  std::cout << (fault ? "illegal turn " : "turn ") << turn << " player " << mover + 1 << ' ';
  if (fault) {
    std::cout << reason_word(fault->reason) << '\n';
    return false;
  }
  std::cout << "prices " << game.prices() << " cash " << game.player(mover).cash << '\n';
  if (game.finished()) print_standings(game);
  return true;
}

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  std::optional<Game> game;
  bool legal = true;
  std::string line, word;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream text(line);
    if ((text >> std::ws).eof()) continue;
    Move move;
    int turns = kDefaultTurns;
    const bool is_move = text.peek() == '(';
    const bool read =
        is_move ? read_move(text, move)
                : text >> word && word == "game" && ((text >> std::ws).eof() || text >> turns);
    if (!read || text >> word || turns < 1 || turns > kMostTurns) {
      std::cerr << "line " << number << ": expected (A,B,C,D)(CARD)(A,B,C,D) or 'game [TURNS]'\n";
      return 2;
    }
    if (!is_move && game && legal && !game->finished()) print_standings(*game);
    if (!is_move || !game) game.emplace(turns);
    legal = !is_move || (legal && referee(*game, move));
  }
  if (game && legal && !game->finished()) print_standings(*game);
}

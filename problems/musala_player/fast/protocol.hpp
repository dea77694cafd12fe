// The lines of the protocol, as their writer spells them.
#pragma once

#include <cstddef>
#include <string>

#include "../../musala_stocks/game.hpp"
#include "../deck.hpp"

namespace stocks {

inline std::string joined(const PerCompany& numbers, char separator) {
  std::string text = std::to_string(numbers[0]);
  for (std::size_t company = 1; company < kCompanies; ++company) {
    text += separator + std::to_string(numbers[company]);
  }
  return text;
}

inline std::string move_line(const Play& play) {
  return '(' + joined(play.move.first_trade, ',') + ")(" + play.held.name_with(play.choice) + ")(" +
         joined(play.move.second_trade, ',') + ')';
}

inline std::string hand_line(const Hand& hand) {
  std::string line = "hand";
  for (const HeldCard& card : hand) {
    line += ' ' + card.name();
  }
  return line;
}

// For the player to move.
inline std::string turn_line(const Game& game) {
  const auto holdings = [&game](std::size_t seat) {
    return std::to_string(game.player(seat).cash) + ' ' + joined(game.player(seat).shares, ' ');
  };
  return "turn " + std::to_string(game.turn()) + " prices " + joined(game.prices(), ' ') + " you " +
         holdings(game.mover()) + " other " + holdings(1 - game.mover());
}

inline std::string result_line(const Game& game, std::size_t seat) {
  return "result " + std::to_string(game.worth(seat)) + ' ' + std::to_string(game.worth(1 - seat));
}

}  // namespace stocks

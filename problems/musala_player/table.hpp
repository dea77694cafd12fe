// One game as its referee sees it, with both hands. The interactor and matches share it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "../musala_stocks/fast/explain.hpp"
#include "dealing.hpp"
#include "fast/parse.hpp"

namespace stocks {

struct Table {
  Game game{kDefaultTurns};
  Hands hands;

  explicit Table(std::uint64_t seed) : hands(deal(seed)) {}

  // Throws InputError, with the cause, for a line that is no move with a card of the mover's.
  Play read(std::string line) const {
    line.erase(line.find_last_not_of('\r') + 1);
    std::string storage;
    const Play play = parse_play(cardjudge::clean_line(line, storage));
    const Hand& hand = hands[game.mover()];
    if (std::find(hand.begin(), hand.end(), play.held) != hand.end()) return play;
    throw cardjudge::InputError("it does not hold the card " + play.held.name());
  }

  // Throws InputError, with the cause, for an illegal move.
  void make(const Play& play) {
    discard(hands[game.mover()], play.held);
    if (const auto fault = game.play(play.move))
      throw cardjudge::InputError("illegal move: " + explain(*fault));
  }
};

}  // namespace stocks

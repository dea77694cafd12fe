// All that one player may know of a game: the table, the own hand, and the cards not yet seen.
#pragma once

#include <cstddef>
#include <cstdint>

#include "dealing.hpp"
#include "fast/greedy.hpp"

namespace stocks {

struct Seat {
  std::size_t index = 0;
  Game game{kDefaultTurns};
  Hand hand;
  Piles unseen;
  int rival_moves = 0;
  bool rival_trades_twice = false;  // Whether it has ever traded after its card.

  // Precondition: the hand can be dealt.
  Seat(std::size_t seat, const Hand& cards) : index(seat), hand(cards) {
    for (const HeldCard& card : cards) {
      unseen.remove(card);
    }
  }

  // Either player's move. Precondition: it is legal, and its card is one that the mover may hold.
  void see(const Play& play) {
    if (game.mover() == index) {
      discard(hand, play.held);
    } else {
      unseen.take(play.held);
      ++rival_moves;
      rival_trades_twice = rival_trades_twice || play.move.second_trade != PerCompany{};
    }
    game.play(play.move);
  }

  // The same position always gets the same samples, so that a game can be replayed.
  Random random() const {
    return Random(
        static_cast<std::uint64_t>(game.worth(0) * 100003 + game.worth(1) * 23 + game.turn()));
  }
};

}  // namespace stocks

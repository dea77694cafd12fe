// The player's side of the protocol. Every line is checked against the game as the player knows it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "../../musala_stocks/fast/explain.hpp"
#include "../seat.hpp"
#include "parse.hpp"
#include "protocol.hpp"

namespace stocks {

class Conversation {
 public:
  using Strategy = Play (*)(const Seat&);

  explicit Conversation(Strategy strategy) : strategy_(strategy) {}

  // Returns the answer to a `turn` line. Throws InputError.
  std::optional<std::string> take(std::string_view record) {
    std::string_view rest = record;
    const std::string_view word = cardjudge::take_item(rest);
    if (!cardjudge::is_keyword(word, next_word())) {
      throw InputError(cardjudge::quote(word) + " is out of place; expected a '" + next_word() +
                       "' line");
    }
    if (!index_) {
      index_ = cardjudge::parse_number<std::size_t>(cardjudge::only_item(rest, "1 or 2"), 1, 2,
                                                    "a seat") -
               1;
    } else if (!seat_) {
      seat_.emplace(*index_, parse_hand(rest));
    } else if (seat_->game.finished()) {
      require(record, result_line(seat_->game, *index_));
      seat_.reset();
      index_.reset();
    } else if (seat_->game.mover() != *index_) {
      see_rival(parse_play(rest));
    } else {
      require(record, turn_line(seat_->game));
      const Play play = strategy_(*seat_);
      seat_->see(play);
      return move_line(play);
    }
    return std::nullopt;
  }

 private:
  using InputError = cardjudge::InputError;

  const char* next_word() const {
    if (!seat_) return index_ ? "hand" : "game";
    if (seat_->game.finished()) return "result";
    return seat_->game.mover() == seat_->index ? "turn" : "rival";
  }

  static void require(std::string_view record, const std::string& expected) {
    for (std::string_view wanted = expected; !wanted.empty() || !record.empty();) {
      if (wanted.empty() || record.empty() ||
          !cardjudge::is_keyword(cardjudge::take_item(record), cardjudge::take_item(wanted))) {
        throw InputError("the line does not follow from the moves so far; expected '" + expected +
                         "'");
      }
    }
  }

  static Hand parse_hand(std::string_view items) {
    Hand hand;
    Piles piles;
    while (!items.empty()) {
      const HeldCard card = parse_held_card(cardjudge::take_item(items));
      if (!piles.take(card))
        throw InputError("one " + card.name() +
                         " too many; expected 2 hundreds, 3 doubles and 5 small cards of the deck");
      hand.push_back(card);
    }
    if (hand.size() == kDefaultTurns) return hand;
    throw InputError("the hand has " + std::to_string(hand.size()) + " cards; expected 10");
  }

  void see_rival(const Play& play) {
    if (!seat_->unseen.may_deal(play.held)) {
      throw InputError("the rival cannot hold " + play.held.name() +
                       "; expected a card that is left in the deck and in its share of the piles");
    }
    if (const auto fault = Game(seat_->game).play(play.move)) {
      throw InputError("in the rival's move, " + explain(*fault) + "; expected a legal move");
    }
    seat_->see(play);
  }

  Strategy strategy_;
  std::optional<std::size_t> index_;
  std::optional<Seat> seat_;
};

}  // namespace stocks

// From the protocol's words to cards and plays. A spelling tells which card of the deck was used.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../../musala_stocks/fast/parse.hpp"
#include "../deck.hpp"

namespace stocks {

inline HeldCard parse_held_card(std::string_view text) {
  const std::string strict = strict_spelling(text);
  for (const HeldCard& card : every_kind_of_card()) {
    // strict_spelling makes a ? of any letter that it does not know.
    const bool has_own_mark =
        card.face == Face::kHundred || text.find('?') != std::string_view::npos;
    if (card.name() == strict && has_own_mark) return card;
  }
  throw cardjudge::InputError(cardjudge::quote(text) +
                              " is not a card of the deck; expected 100_X_10_3, 2x_X_1/2_?, "
                              "1/2_X_2x_?, 60_X_30_? or 40_?_50_X");
}

inline Play parse_play(std::string_view record) {
  const Move move = parse_move(record);
  std::string_view name = record.substr(record.find('(', record.find(')')) + 1);
  name = cardjudge::trim(name.substr(0, name.find(')')));
  const std::string strict = strict_spelling(name);
  for (const HeldCard& card : every_kind_of_card()) {
    for (const std::size_t choice : {move.card.rising, move.card.falling}) {
      if (card.allows(choice) && card.name_with(choice) == strict) return {card, choice, move};
    }
  }
  throw cardjudge::InputError(cardjudge::quote(name) +
                              " is no card of the deck; expected it spelled as in the hand");
}

}  // namespace stocks

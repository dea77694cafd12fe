// From a line of text to a checked hand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/small_numbers.hpp"
#include "../points.hpp"

namespace bridge {

inline Hand parse_hand(std::string_view record) {
  using namespace cardjudge;
  Hand hand{};
  std::size_t count = 0;
  std::uint64_t seen = 0;
  for (std::string_view items = open_list(record); !items.empty(); ++count) {
    const int card = parse_number(take_item(items), 1, kDeckSize, "a card");
    if (count >= kHandSize) continue;  // Only counted, for the error below.
    if ((seen >> card & 1) != 0) {
      throw InputError("card " + std::to_string(card) +
                       " is repeated; expected 13 different cards");
    }
    seen |= std::uint64_t{1} << card;
    hand[count] = static_cast<std::uint8_t>(card);
  }
  if (count != kHandSize) {
    throw InputError("the hand has " + std::to_string(count) + (count == 1 ? " card" : " cards") +
                     "; expected 13 on one line");
  }
  return hand;
}

// The fast twin of parse_hand. It takes a raw line, and declines all but a valid one in the strict
// form.
inline bool read_strict_hand(std::string_view line, Hand& hand) {
  if (cardjudge::read_small_numbers(line, hand.data(), kHandSize) != kHandSize) return false;
  std::uint64_t seen = 0;
  std::uint64_t sum = 0;
  unsigned any_bits = 0;
  for (const std::uint8_t card : hand) {
    const std::uint64_t bit = std::uint64_t{1} << card % 64;
    seen |= bit;
    sum += bit;
    any_bits |= card;
  }
  constexpr std::uint64_t kWholeDeck = (std::uint64_t{2} << kDeckSize) - 2;
  // A repeated card would have made the sum carry.
  return any_bits < 64 && seen == sum && (seen & ~kWholeDeck) == 0;
}

}  // namespace bridge

// Reading card ranks as people type them, in Latin or Russian letters.
#pragma once

#include <optional>
#include <string_view>

#include "card_rank.hpp"
#include "errors.hpp"
#include "number.hpp"
#include "text.hpp"

namespace cardjudge {

// The rank that a single letter names, if any. Precondition: `item` is not empty.
inline std::optional<int> letter_rank(std::string_view item) {
  const char32_t letter = to_lower(take_character(item));
  if (!item.empty()) return std::nullopt;
  switch (letter) {
    case 'a':
    case U'\u0430':  // Cyrillic а, which looks the same
    case U'\u0442':  // т, for туз
      return kAce;
    case 't':
      return kTen;
    case 'j':
    case U'\u0432':  // в, for валет
      return kJack;
    case 'q':
    case U'\u0434':  // д, for дама
      return kQueen;
    case 'k':
    case U'\u043A':  // к, for король
      return kKing;
    default:
      return std::nullopt;
  }
}

// Reads a letter, or a number from 2 to 10. Precondition: `item` is not empty.
inline int parse_rank(std::string_view item) {
  if (const auto rank = letter_rank(item)) return *rank;
  const auto number = to_number(item);
  if (number && *number > kAce && *number <= kTen) return static_cast<int>(*number);
  throw InputError(quote(item) + " is not a rank; expected A, 2 to 10, J, Q or K");
}

inline bool is_cyrillic_t(std::string_view item) {
  return item == "\xD0\xA2" || item == "\xD1\x82";
}

inline bool is_either_t(std::string_view item) {
  return is_cyrillic_t(item) || is_keyword(item, "t");
}

// For errors that involve one of the two letters.
inline constexpr const char* kTwoLettersT =
    " (Latin T is a ten, but the Cyrillic \xD0\xA2 is an ace)";

// For problems in which no error would show the mix-up.
inline constexpr const char* kCyrillicTNote =
    "note: the Cyrillic \xD0\xA2 was read as an ace; a ten is 10 or the Latin T";

}  // namespace cardjudge

// Card ranks, 1 (ace) to 13 (king), and their names.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace cardjudge {

inline constexpr int kAce = 1, kTen = 10, kJack = 11, kQueen = 12, kKing = 13;

constexpr std::string_view rank_name(int rank) {
  constexpr std::array<std::string_view, kKing + 1> kNames = {"",  "A", "2", "3",  "4", "5", "6",
                                                              "7", "8", "9", "10", "J", "Q", "K"};
  return kNames[static_cast<std::size_t>(rank)];
}

}  // namespace cardjudge

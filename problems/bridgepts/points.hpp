// The point count of a bridge hand.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace bridge {

constexpr unsigned kSuits = 4;
constexpr unsigned kSuitSize = 13;
constexpr std::size_t kHandSize = 13;
constexpr int kDeckSize = 52;

// Thirteen different cards from 1 to 52.
using Hand = std::array<std::uint8_t, kHandSize>;

inline int hand_points(const Hand& hand) {
  // Each suit runs ace, 2 to 10, jack, queen, king.
  static constexpr std::array<int, kSuitSize> kRankPoints = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};
  std::array<int, kSuits> lengths = {};
  int points = 0;
  for (const unsigned card : hand) {
    points += kRankPoints[(card - 1) % kSuitSize];
    ++lengths[(card - 1) / kSuitSize];
  }
  for (const int length : lengths) {
    points += std::max(3 - length, 0);
  }
  return points;
}

}  // namespace bridge

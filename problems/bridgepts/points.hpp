// The point count of a bridge hand, in one pass over its cards. TopCoder compiles this file as
// C++11, so it includes nothing of ours.
#pragma once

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
  static constexpr std::array<int, kSuitSize + 1> kLengthPoints = {3, 2, 1};

  int points = 0;
  // A byte for each suit: a register is faster to count in than an array.
  std::uint32_t lengths = 0;
  for (const std::uint8_t card : hand) {
    const unsigned index = card - 1U;
    points += kRankPoints[index % kSuitSize];
    lengths += std::uint32_t{1} << 8 * (index / kSuitSize);
  }
  for (unsigned suit = 0; suit < kSuits; ++suit) {
    points += kLengthPoints[lengths >> 8 * suit & 0xFF];
  }
  return points;
}

}  // namespace bridge

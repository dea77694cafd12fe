// The value of a blackjack hand, kept up to date in O(1) a card.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "../common/rank.hpp"

namespace blackjack {

constexpr int kBestTotal = 21;
constexpr int kDealerStandsOn = 17;

// What a rank counts, with an ace as 1.
constexpr int card_points(int rank) {
  return std::min(rank, cardjudge::kTen);
}

struct HandValue {
  int hard_total = 0;  // With every ace as 1.
  bool has_ace = false;

  constexpr HandValue with(int rank) const {
    return {hard_total + card_points(rank), has_ace || rank == cardjudge::kAce};
  }

  constexpr int total() const {
    return has_ace && hard_total + 10 <= kBestTotal ? hard_total + 10 : hard_total;
  }
};

class Hand {
 public:
  // Precondition: total() < 21.
  void add(int rank) {
    ranks_[size_++] = static_cast<std::uint8_t>(rank);
    value_ = value_.with(rank);
  }

  int total() const { return value_.total(); }
  int operator[](std::size_t index) const { return ranks_[index]; }
  std::size_t size() const { return size_; }
  const std::uint8_t* begin() const { return ranks_.data(); }
  const std::uint8_t* end() const { return ranks_.data() + size_; }

 private:
  std::array<std::uint8_t, kBestTotal> ranks_{};  // Each card counts at least 1.
  std::size_t size_ = 0;
  HandValue value_;
};

}  // namespace blackjack

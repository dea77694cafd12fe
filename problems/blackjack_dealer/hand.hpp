// The cards of a hand, in the order dealt.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../common/blackjack_value.hpp"

namespace blackjack {

class Hand {
 public:
  // Precondition: total() < 21.
  void add(int rank) {
    ranks_[size_++] = static_cast<std::uint8_t>(rank);
    value_ = value_.with(rank);
  }

  HandValue value() const { return value_; }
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

// Counts the walks that spell a palindrome of 2k+1 letters in its diamond, in O(k^3) additions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "fast/natural.hpp"

namespace cheshire {

// 20,201 cells to start in and 4^200 ways on make fewer than 2^415 walks, which a Natural holds.
constexpr std::size_t kMostLetters = 201;

// A number for each cell. The diamond is symmetric, so one quarter is kept, with zeros around it.
class Quarter {
 public:
  explicit Quarter(std::size_t radius) : width_(radius + 2), cells_(width_ * width_) {}

  Natural& at(std::size_t x, std::size_t y) { return cells_[x * width_ + y]; }

  Natural sum_around(std::size_t x, std::size_t y) {
    Natural sum = at(x + 1, y);
    sum += at(x, y + 1);
    sum += at(x == 0 ? 1 : x - 1, y);
    sum += at(x, y == 0 ? 1 : y - 1);
    return sum;
  }

 private:
  std::size_t width_;
  std::vector<Natural> cells_;
};

// For each cell, the walks that start in it and spell `half`, which is also the diamond's letters
// from the centre outward.
inline Quarter count_half_walks(const std::u32string& half) {
  const std::size_t radius = half.size() - 1;
  Quarter walks(radius);
  Quarter shorter(radius);
  for (std::size_t first = half.size(); first-- > 0;) {
    std::swap(walks, shorter);
    for (std::size_t x = 0; x <= radius; ++x) {
      for (std::size_t y = 0; x + y <= radius; ++y) {
        if (half[x + y] != half[first]) {
          walks.at(x, y) = Natural(0);
        } else {
          walks.at(x, y) = first == radius ? Natural(1) : shorter.sum_around(x, y);
        }
      }
    }
  }
  return walks;
}

// Precondition: a palindrome of an odd number of letters, at most kMostLetters.
inline Natural count_walks(const std::u32string& palindrome) {
  const std::size_t radius = palindrome.size() / 2;
  Quarter halves = count_half_walks(palindrome.substr(radius));
  // A whole walk is two half walks from the cell of its middle letter, one of them taken backward.
  Natural total;
  for (std::size_t x = 0; x <= radius; ++x) {
    for (std::size_t y = 0; x + y <= radius; ++y) {
      const Natural mirror_images((x == 0 ? 1U : 2U) * (y == 0 ? 1U : 2U));
      total += mirror_images * halves.at(x, y) * halves.at(x, y);
    }
  }
  return total;
}

}  // namespace cheshire

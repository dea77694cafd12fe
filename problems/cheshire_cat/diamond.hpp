// Counts the walks that spell a palindrome of 2k+1 letters in its diamond, in O(k^3) additions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "natural.hpp"

namespace cheshire {

// 20,201 cells to start in and 4^200 ways on make fewer than 2^415 walks, which a Natural holds.
constexpr std::size_t kMostLetters = 201;

// Precondition: a palindrome of an odd number of letters, at most kMostLetters.
inline Natural count_walks(const std::u32string& palindrome) {
  const std::size_t radius = palindrome.size() / 2;
  const auto letter_at = [&](std::size_t distance) { return palindrome[radius + distance]; };

  // The diamond is symmetric, so one quarter is kept: (x, y) stands for (+-x, +-y). A border of
  // zeros lies outside it.
  const std::size_t width = radius + 2;
  std::vector<Natural> walks(width * width);
  std::vector<Natural> shorter(width * width);

  // After each round, a cell holds the walks that start in it and spell the letters from `first`
  // on.
  for (std::size_t first = palindrome.size(); first-- > radius;) {
    walks.swap(shorter);
    for (std::size_t x = 0; x <= radius; ++x) {
      for (std::size_t y = 0; x + y <= radius; ++y) {
        const bool matches = letter_at(x + y) == palindrome[first];
        Natural& count = walks[x * width + y] = Natural(matches && first == 2 * radius ? 1 : 0);
        if (!matches) continue;
        count += shorter[(x + 1) * width + y];
        count += shorter[(x == 0 ? 1 : x - 1) * width + y];
        count += shorter[x * width + y + 1];
        count += shorter[x * width + (y == 0 ? 1 : y - 1)];
      }
    }
  }

  // A whole walk is two half walks from the cell of its middle letter, one of them taken backward.
  Natural total;
  for (std::size_t x = 0; x <= radius; ++x) {
    for (std::size_t y = 0; x + y <= radius; ++y) {
      const Natural mirror_images((x == 0 ? 1U : 2U) * (y == 0 ? 1U : 2U));
      total += mirror_images * walks[x * width + y] * walks[x * width + y];
    }
  }
  return total;
}

}  // namespace cheshire

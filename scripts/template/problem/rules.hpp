// The sum of a hand, in linear time.
#pragma once

#include <numeric>
#include <vector>

namespace rules {

inline int hand_sum(const std::vector<int>& cards) {
  return std::accumulate(cards.begin(), cards.end(), 0);
}

}  // namespace rules

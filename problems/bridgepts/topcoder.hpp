// The class that TopCoder calls. It keeps no state, so one object can score any number of hands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "points.hpp"

class BridgePts {
 public:
  // Precondition: `hand` holds 13 different cards from 1 to 52.
  // NOLINTNEXTLINE(readability-identifier-naming,performance-unnecessary-value-param): TopCoder's.
  int pointValue(std::vector<int> hand) {
    bridge::Hand cards = {};
    for (std::size_t index = 0; index < cards.size(); ++index) {
      cards[index] = static_cast<std::uint8_t>(hand.at(index));
    }
    return bridge::hand_points(cards);
  }
};

// Bridge Points, as the class that TopCoder calls. A card's rank gives its honour points, and the
// lengths of the four suits give the rest.
#include <algorithm>
#include <vector>

class BridgePts {
 public:
  // NOLINTNEXTLINE(readability-identifier-naming,performance-unnecessary-value-param): TopCoder's.
  int pointValue(std::vector<int> hand) {
    const int honours[13] = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};  // Ace, 2 to 10, J, Q, K.
    int points = 0, suit_lengths[4] = {};
    for (const int card : hand) {
      points += honours[(card - 1) % 13];
      ++suit_lengths[(card - 1) / 13];
    }
    for (const int length : suit_lengths) {
      points += std::max(3 - length, 0);
    }
    return points;
  }
};

// Stands in for TopCoder's harness: it calls one BridgePts object for every plain-form hand.
#include <iostream>
#include <vector>

#include "topcoder.hpp"

int main() {
  BridgePts scorer;
  std::vector<int> hand;
  for (int card = 0; std::cin >> card;) {
    hand.push_back(card);
    if (hand.size() == 13) {
      std::cout << scorer.pointValue(hand) << '\n';
      hand.clear();
    }
  }
}

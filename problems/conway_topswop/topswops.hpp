// Conway's Topswops: while the top card k is not 1, reverse the top k cards. O(n) a reversal.
#pragma once

#include <algorithm>
#include <vector>

namespace topswops {

inline constexpr int kMostCards = 1000;

// The cards 1 to n in some order, top card first.
using Deck = std::vector<int>;

// Plays to the end and returns the number of reversals. `after_reversal` is told each one's size.
template <typename Observer>
long long play(Deck& deck, Observer after_reversal) {
  long long reversals = 0;
  for (int top = deck.front(); top != 1; top = deck.front()) {
    std::reverse(deck.begin(), deck.begin() + top);
    after_reversal(top);
    ++reversals;
  }
  return reversals;
}

inline long long count_reversals(Deck deck) {
  return play(deck, [](int /*size*/) {});
}

}  // namespace topswops

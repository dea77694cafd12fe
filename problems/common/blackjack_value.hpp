// The value of a blackjack hand, kept up to date in O(1) a card.
#pragma once

#include "card_rank.hpp"

namespace blackjack {

constexpr int kBestTotal = 21;
constexpr int kDealerStandsOn = 17;

// What a rank counts, with an ace as 1.
constexpr int card_points(int rank) {
  return rank < cardjudge::kJack ? rank : 10;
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

  // Whether an ace counts 11.
  constexpr bool is_soft() const { return total() != hard_total; }
};

}  // namespace blackjack

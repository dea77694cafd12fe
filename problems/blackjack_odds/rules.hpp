// A shoe as counts of cards by their points, and what a query may ask about it.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>

#include "../common/blackjack_value.hpp"

namespace odds {

using blackjack::HandValue;
using blackjack::kBestTotal;

// A kind is a card's points less one: 0 for an ace, and 9 for a ten or a court card.
constexpr std::size_t kKinds = 10;
constexpr std::size_t kAceKind = 0;
constexpr std::size_t kTenKind = 9;

constexpr int points_of(std::size_t kind) {
  return static_cast<int>(kind) + 1;
}

constexpr std::size_t kind_of(int rank) {
  return static_cast<std::size_t>(blackjack::card_points(rank) - 1);
}

// How many cards there are of each kind.
using Counts = std::array<int, kKinds>;

inline int size_of(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0);
}

inline Counts full_shoe(int decks) {
  Counts shoe;
  shoe.fill(4 * decks);
  shoe[kTenKind] *= 4;
  return shoe;
}

// How many of the unseen cards, as the hole card, would give the dealer a two-card 21.
inline int natural_makers(std::size_t up, const Counts& unseen) {
  return up == kAceKind ? unseen[kTenKind] : up == kTenKind ? unseen[kAceKind] : 0;
}

// The unseen cards must add up to this, so that no round can run out.
inline constexpr int kFewestPoints = 60;

inline int points_in(const Counts& counts) {
  int points = 0;
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    points += counts[kind] * points_of(kind);
  }
  return points;
}

// The chance that the hole card gives the dealer no two-card 21.
inline double without_natural(std::size_t up, const Counts& unseen) {
  return 1 - static_cast<double>(natural_makers(up, unseen)) / size_of(unseen);
}

constexpr double kBlackjackPays = 1.5;
constexpr std::size_t kTotals = 5;  // The dealer stands on 17 to 21.

struct Choice {
  double stand;
  double hit;

  bool hit_is_better() const { return hit > stand + 1e-12; }
};

// 17, 18, 19, 20, 21 of three or more cards, 21 of two cards, bust.
using DealerOdds = std::array<double, kTotals + 2>;

}  // namespace odds

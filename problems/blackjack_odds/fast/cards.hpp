// The sets of cards that a hand can grow into.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../rules.hpp"

namespace odds {

// A set of drawn cards, whatever their order.
struct Draw {
  static constexpr std::uint16_t kNone = 0;  // The empty set, which no card leads to.

  HandValue value;  // Of the whole hand.
  std::uint8_t size = 0;
  std::uint8_t last_kind = 0;  // Its highest kind.
  std::uint16_t parent = 0;    // The set without one card of that kind.
  std::array<std::uint8_t, kKinds> counts{};
  std::array<std::uint16_t, kKinds> with{};  // The set with one more card, or kNone for a bust.
};

// Every set of cards that keeps the hand within 21, smallest first: about 3,000 at most.
inline std::vector<Draw> all_draws(HandValue hand) {
  std::vector<Draw> draws = {{hand}};
  draws.reserve(4096);
  // Adding kinds in rising order makes each set once.
  for (std::size_t index = 0; index < draws.size(); ++index) {
    for (std::size_t kind = draws[index].last_kind; kind < kKinds; ++kind) {
      if (draws[index].value.hard_total + points_of(kind) > kBestTotal) break;
      Draw next = draws[index];
      next.value = next.value.with(points_of(kind));
      ++next.size;
      ++next.counts[kind];
      next.last_kind = static_cast<std::uint8_t>(kind);
      next.parent = static_cast<std::uint16_t>(index);
      next.with = {};
      draws[index].with[kind] = static_cast<std::uint16_t>(draws.size());
      draws.push_back(next);
    }
  }
  // Any other card gives the same set as if it had come before the last one.
  for (Draw& draw : draws) {
    for (std::size_t kind = 0; kind < draw.last_kind; ++kind) {
      if (draw.value.hard_total + points_of(kind) > kBestTotal) break;
      draw.with[kind] = draws[draws[draw.parent].with[kind]].with[draw.last_kind];
    }
  }
  return draws;
}

}  // namespace odds

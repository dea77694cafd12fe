// The fast twin of topswops.hpp for up to 16 cards: the deck is one vector register, and a reversal
// is one byte shuffle. O(1) a reversal.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "../../common/platform.hpp"

#ifdef CARDJUDGE_X86_VECTORS
#include <tmmintrin.h>
#endif

namespace topswops {

// The cards 1 to n, top card first. The bytes after them do not matter.
using SmallDeck = std::array<std::uint8_t, 16>;

inline int count_small_reversals_portable(SmallDeck deck) {
  int reversals = 0;
  for (; deck[0] != 1; ++reversals) {
    std::reverse(deck.begin(), deck.begin() + deck[0]);
  }
  return reversals;
}

#ifdef CARDJUDGE_X86_VECTORS
__attribute__((target("ssse3"))) inline int count_small_reversals_ssse3(const SmallDeck& cards) {
  // Row k says where each card comes from when the top k are reversed.
  static constexpr auto kSources = [] {
    std::array<SmallDeck, 17> rows{};
    for (std::size_t top = 0; top < rows.size(); ++top) {
      for (std::size_t place = 0; place < rows[top].size(); ++place) {
        rows[top][place] = static_cast<std::uint8_t>(place < top ? top - 1 - place : place);
      }
    }
    return rows;
  }();
  __m128i deck = _mm_loadu_si128(reinterpret_cast<const __m128i*>(cards.data()));
  int reversals = 0;
  for (std::uint8_t top = cards[0]; top != 1; ++reversals) {
    const __m128i sources = _mm_loadu_si128(reinterpret_cast<const __m128i*>(kSources[top].data()));
    deck = _mm_shuffle_epi8(deck, sources);
    top = static_cast<std::uint8_t>(_mm_cvtsi128_si32(deck));
  }
  return reversals;
}
#endif

inline int count_small_reversals(const SmallDeck& deck) {
#ifdef CARDJUDGE_X86_VECTORS
  if (__builtin_cpu_supports("ssse3")) return count_small_reversals_ssse3(deck);
#endif
  return count_small_reversals_portable(deck);
}

}  // namespace topswops

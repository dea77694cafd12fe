// A row of cards, top card first, in two forms with the same few operations. Cards and places count
// from 0, and each place beyond the deck holds its own number.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "../../common/platform.hpp"

#ifdef CARDJUDGE_X86_VECTORS
#include <immintrin.h>
#endif

namespace longest {

constexpr int kMostCardsInRow = 18;

// The number of the lowest bit that is set. Precondition: there is one.
inline int lowest_bit(std::uint64_t bits) {
#ifdef __GNUC__
  return __builtin_ctzll(bits);
#else
  int bit = 0;
  while ((bits >> bit & 1) == 0)
    ++bit;
  return bit;
#endif
}

struct PortableRow {
  static PortableRow sorted() {
    PortableRow row;
    std::iota(row.cards.begin(), row.cards.end(), 0);
    return row;
  }

  int top() const { return cards[0]; }

  // With places 0 to `last` reversed.
  PortableRow reversed(int last) const {
    PortableRow row = *this;
    std::reverse(row.cards.begin(), row.cards.begin() + last + 1);
    return row;
  }

  // With places 1 to `last` reversed.
  PortableRow reversed_under_top(int last) const {
    PortableRow row = *this;
    std::reverse(row.cards.begin() + 1, row.cards.begin() + last + 1);
    return row;
  }

  PortableRow with(int place, int card) const {
    PortableRow row = *this;
    row.cards[static_cast<std::size_t>(place)] = static_cast<std::uint8_t>(card);
    return row;
  }

  PortableRow renamed(int card, int name) const {
    PortableRow row = *this;
    for (std::uint8_t& each : row.cards) {
      each = each == card ? static_cast<std::uint8_t>(name) : each;
    }
    return row;
  }

  // Bit k is set if card k lies in place k.
  unsigned in_place() const {
    unsigned places = 0;
    for (unsigned place = 0; place < cards.size(); ++place) {
      places |= (cards[place] == place ? 1U : 0U) << place;
    }
    return places;
  }

  std::array<std::uint8_t, kMostCardsInRow> cards;
};

#ifdef CARDJUDGE_X86_VECTORS
#define CARDJUDGE_SSSE3 __attribute__((target("ssse3")))

constexpr std::size_t kVectorPlaces = 16;
using Shuffle = std::array<std::uint8_t, kVectorPlaces>;  // Where each place takes its card from.

// Entry k reverses the places from `first` to k.
constexpr std::array<Shuffle, kVectorPlaces> reversals_from(std::size_t first) {
  std::array<Shuffle, kVectorPlaces> shuffles{};
  for (std::size_t last = 0; last < kVectorPlaces; ++last) {
    for (std::size_t place = 0; place < kVectorPlaces; ++place) {
      const bool moves = first <= place && place <= last;
      shuffles[last][place] = static_cast<std::uint8_t>(moves ? first + last - place : place);
    }
  }
  return shuffles;
}

// The first 16 places, in one register. A reversal is one instruction.
class VectorRow {
 public:
  VectorRow() = default;
  explicit VectorRow(const PortableRow& row) : cards_(load(row.cards.data())) {}

  explicit operator PortableRow() const {
    PortableRow row = PortableRow::sorted();
    _mm_storeu_si128(reinterpret_cast<__m128i*>(row.cards.data()), cards_);
    return row;
  }

  int top() const { return _mm_cvtsi128_si32(cards_) & 0xFF; }

  CARDJUDGE_SSSE3 VectorRow reversed(int last) const {
    return shuffled(kReversals[static_cast<unsigned>(last)]);
  }
  CARDJUDGE_SSSE3 VectorRow reversed_under_top(int last) const {
    return shuffled(kReversalsUnderTop[static_cast<unsigned>(last)]);
  }

  VectorRow with(int place, int card) const { return put(card, equal(places(), place)); }
  VectorRow renamed(int card, int name) const { return put(name, equal(cards_, card)); }

  unsigned in_place() const {
    return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(cards_, places())));
  }

 private:
  static constexpr auto kReversals = reversals_from(0);
  static constexpr auto kReversalsUnderTop = reversals_from(1);

  explicit VectorRow(__m128i cards) : cards_(cards) {}

  static __m128i load(const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
  }
  static __m128i places() { return load(kReversals.data()); }
  static __m128i equal(__m128i bytes, int value) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(static_cast<char>(value)));
  }
  CARDJUDGE_SSSE3 VectorRow shuffled(const Shuffle& shuffle) const {
    return VectorRow(_mm_shuffle_epi8(cards_, load(shuffle.data())));
  }
  VectorRow put(int card, __m128i where) const {
    const __m128i copies = _mm_and_si128(where, _mm_set1_epi8(static_cast<char>(card)));
    return VectorRow(_mm_or_si128(copies, _mm_andnot_si128(where, cards_)));
  }

  __m128i cards_;
};
#endif

}  // namespace longest

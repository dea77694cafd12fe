// The byte-scanning loops that comparison spends its time in. Each SSE2 function has a portable
// version with the same results.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#if defined(__SSE2__) && !defined(CARDJUDGE_PORTABLE)
#define JUDGE_SSE2
#include <emmintrin.h>
#endif

namespace judge {

constexpr bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

// Returns the length of the common prefix of `left` and `right`, up to `size`.
inline std::size_t common_prefix_portable(const char* left, const char* right, std::size_t size) {
  return static_cast<std::size_t>(std::mismatch(left, left + size, right).first - left);
}

// Counts the bytes for which (byte & mask) == pattern.
inline std::size_t count_bytes_portable(std::string_view text, char mask, char pattern) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [=](char byte) { return (byte & mask) == pattern; }));
}

#ifdef JUDGE_SSE2

constexpr std::size_t kBlock = 16;

inline __m128i load_block(const char* bytes) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

inline std::size_t common_prefix(const char* left, const char* right, std::size_t size) {
  const auto equal_at = [=](std::size_t offset) {
    return _mm_cmpeq_epi8(load_block(left + offset), load_block(right + offset));
  };
  std::size_t done = 0;
  while (done + kBlock <= size) {
    const auto unequal = static_cast<std::uint16_t>(~_mm_movemask_epi8(equal_at(done)));
    if (unequal != 0) return done + static_cast<std::size_t>(std::countr_zero(unequal));
    done += kBlock;
    // A match this long is likely to continue, so compare four blocks at a time.
    for (; done >= 4 * kBlock && done + 4 * kBlock <= size; done += 4 * kBlock) {
      const __m128i first = _mm_and_si128(equal_at(done), equal_at(done + kBlock));
      const __m128i second =
          _mm_and_si128(equal_at(done + 2 * kBlock), equal_at(done + 3 * kBlock));
      if (_mm_movemask_epi8(_mm_and_si128(first, second)) != 0xFFFF) break;
    }
  }
  return done + common_prefix_portable(left + done, right + done, size - done);
}

inline std::size_t count_bytes(std::string_view text, char mask, char pattern) {
  const __m128i masks = _mm_set1_epi8(mask);
  const __m128i patterns = _mm_set1_epi8(pattern);
  std::size_t count = 0;
  constexpr std::size_t kStretch = 32 * kBlock;  // Short enough that no byte of `hits` overflows.
  for (; text.size() >= kStretch; text.remove_prefix(kStretch)) {
    __m128i hits = _mm_setzero_si128();
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < kStretch; offset += kBlock) {
      const __m128i bits = _mm_and_si128(load_block(text.data() + offset), masks);
      hits = _mm_sub_epi8(hits, _mm_cmpeq_epi8(bits, patterns));
    }
    const __m128i halves = _mm_sad_epu8(hits, _mm_setzero_si128());
    count += static_cast<std::size_t>(_mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4));
  }
  return count + count_bytes_portable(text, mask, pattern);
}

#else

constexpr auto common_prefix = common_prefix_portable;
constexpr auto count_bytes = count_bytes_portable;

#endif

inline std::size_t count_newlines(std::string_view text) {
  return count_bytes(text, '\xFF', '\n');
}

constexpr bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

inline std::size_t count_characters(std::string_view utf8) {
  return utf8.size() - count_bytes(utf8, '\xC0', '\x80');
}

}  // namespace judge

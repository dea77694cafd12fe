// The fast twin of take_item and to_number, for a raw line that is just numbers of one or two
// digits between single spaces. Each function returns how many it stored, or 0 for any other line.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "platform.hpp"

#ifdef CARDJUDGE_X86_VECTORS
#include <emmintrin.h>
#endif

namespace cardjudge {

inline std::size_t read_small_numbers_portable(std::string_view line, std::uint8_t* numbers,
                                               std::size_t capacity) {
  const auto digit_at = [line](std::size_t index) {
    return static_cast<unsigned>(static_cast<unsigned char>(line[index])) - '0';
  };
  std::size_t count = 0;
  std::size_t position = 0;
  unsigned faults = 0;
  // Arithmetic in place of branches, because a number's length cannot be predicted.
  while (position + 2 < line.size() && count < capacity) {
    const unsigned first = digit_at(position);
    const unsigned second = digit_at(position + 1);
    const unsigned two_digits = second < 10;
    position += 2 + two_digits;
    faults |= static_cast<unsigned>(first > 9) | static_cast<unsigned>(line[position - 1] ^ ' ');
    numbers[count++] = static_cast<std::uint8_t>(first + two_digits * (9 * first + second));
  }
  if (faults != 0 || position == line.size() || count == capacity) return 0;
  const unsigned first = digit_at(position);
  const unsigned last = digit_at(line.size() - 1);
  if (first > 9 || last > 9) return 0;
  const auto tens = static_cast<unsigned>(line.size() - position - 1) * first;
  numbers[count] = static_cast<std::uint8_t>(10 * tens + last);
  return count + 1;
}

#ifdef CARDJUDGE_X86_VECTORS
// Finds all the numbers' ends at once, so that no number waits for the length of the one before.
// Precondition: the line has 16 to 63 bytes.
inline std::size_t read_small_numbers_sse2(std::string_view line, std::uint8_t* numbers,
                                           std::size_t capacity) {
  std::uint64_t digits = 0;  // Bit i stands for byte i.
  std::uint64_t spaces = 0;
  for (std::size_t block = 0; block < line.size(); block += 16) {
    const std::size_t offset = std::min(block, line.size() - 16);
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(line.data() + offset));
    const auto bits = [offset](__m128i matches) {
      return static_cast<std::uint64_t>(_mm_movemask_epi8(matches)) << offset;
    };
    digits |= bits(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('0' - 1))) &
              bits(_mm_cmplt_epi8(bytes, _mm_set1_epi8('9' + 1)));
    spaces |= bits(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')));
  }
  const std::uint64_t separators = spaces & digits << 1 & digits >> 1;
  const bool has_long_number = (digits & digits >> 1 & digits >> 2) != 0;
  if ((digits | separators) + 1 != std::uint64_t{1} << line.size() || has_long_number) return 0;

  std::size_t count = 0;
  for (std::uint64_t ends = digits & ~(digits >> 1); ends != 0; ends &= ends - 1) {
    if (count == capacity) return 0;
    const auto last = static_cast<std::size_t>(__builtin_ctzll(ends));
    // The low four bits of a digit are its value, and those of a space are zero.
    const int tens = last > 0 ? line[last - 1] & 0xF : 0;
    numbers[count++] = static_cast<std::uint8_t>(10 * tens + (line[last] & 0xF));
  }
  return count;
}
#endif

inline std::size_t read_small_numbers(std::string_view line, std::uint8_t* numbers,
                                      std::size_t capacity) {
#ifdef CARDJUDGE_X86_VECTORS
  if (line.size() >= 16 && line.size() < 64)
    return read_small_numbers_sse2(line, numbers, capacity);
#endif
  return read_small_numbers_portable(line, numbers, capacity);
}

}  // namespace cardjudge

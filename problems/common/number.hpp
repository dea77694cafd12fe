// Whole numbers, read strictly: digits alone, and never a value that does not fit.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "errors.hpp"
#include "text.hpp"

namespace cardjudge {

constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

inline std::optional<std::uint64_t> to_number(std::string_view text) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

// `what` names the value for the error, as in "a card". Precondition: `lowest` is not negative.
template <typename Integer>
Integer parse_number(std::string_view text, Integer lowest, Integer highest, const char* what) {
  const std::optional<std::uint64_t> value = to_number(text);
  if (!value || *value < static_cast<std::uint64_t>(lowest) ||
      *value > static_cast<std::uint64_t>(highest)) {
    throw InputError(quote(text) + " is not " + what + "; expected a whole number from " +
                     std::to_string(lowest) + " to " + std::to_string(highest));
  }
  return static_cast<Integer>(*value);
}

// The fast twin of take_item and to_number, for a raw line that is just numbers of one or two
// digits between single spaces. Returns how many it stored, or 0 for any other line.
inline std::size_t read_small_numbers(std::string_view line, std::uint8_t* numbers,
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

}  // namespace cardjudge

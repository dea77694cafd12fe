// Decimal numbers: an optional sign, digits with an optional point, and an optional exponent.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "system/scan.hpp"

namespace judge {

constexpr std::size_t kLongestNumber = 1024;

struct Number {
  double value = 0;
  std::size_t length = 0;  // 0 if the token is not a number.
};

// Parses the token at the start of `text`, which ends at the first whitespace or at the end of
// `text`.
inline Number read_number_general(std::string_view text) {
  text = text.substr(0, kLongestNumber + 1);
  const char* const end = std::find_if(text.data(), text.data() + text.size(), is_space);
  const auto length = static_cast<std::size_t>(end - text.data());
  if (length == 0 || length > kLongestNumber) return {};
  // strtod would also accept hex, "inf" and "nan". The judge sets no locale, so the decimal
  // separator is always '.'.
  const std::string token(text.substr(0, length));
  if (token.find_first_not_of("0123456789+-.eE") != std::string::npos) return {};
  char* stop = nullptr;
  errno = 0;
  const double value = std::strtod(token.c_str(), &stop);
  const bool is_out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  if (is_out_of_range || stop != token.c_str() + length) return {};
  return {value, length};
}

// A faster `read_number_general` with the same results. An integer under 2^53 and a power of ten up
// to 10^22 are both exact as doubles, so one product or quotient rounds correctly (Clinger, 1990).
// Other tokens fall back to `read_number_general`.
// Precondition: `text` contains whitespace, or is followed by a readable NUL byte.
inline Number read_number(std::string_view text) {
  static constexpr auto kPowersOfTen = [] {
    std::array<double, 23> powers{1};
    for (std::size_t exponent = 1; exponent < powers.size(); ++exponent) {
      powers[exponent] = powers[exponent - 1] * 10;
    }
    return powers;
  }();
  const char* cursor = text.data();
  const auto take_sign = [&cursor] {
    const bool negative = *cursor == '-';
    cursor += static_cast<int>(negative) | static_cast<int>(*cursor == '+');
    return negative;
  };
  const auto take_digits = [&cursor](std::uint64_t& value) {
    const char* const start = cursor;
    for (; *cursor >= '0' && *cursor <= '9'; ++cursor) {
      value = value * 10 + static_cast<std::uint64_t>(*cursor - '0');
    }
    return cursor - start;
  };

  const bool negative = take_sign();
  std::uint64_t significand = 0;
  std::ptrdiff_t digits = take_digits(significand);
  std::ptrdiff_t exponent = 0;
  if (*cursor == '.') {
    ++cursor;
    exponent = -take_digits(significand);
    digits -= exponent;
  }
  if (*cursor == 'e' || *cursor == 'E') {
    ++cursor;
    const bool downward = take_sign();
    std::uint64_t written = 0;
    const std::ptrdiff_t written_digits = take_digits(written);
    if (written_digits == 0 || written_digits > 3) return read_number_general(text);
    exponent += (downward ? -1 : 1) * static_cast<std::ptrdiff_t>(written);
  }
  if (!is_space(*cursor) || digits == 0 || digits > 19 || significand >> 53 != 0 ||
      exponent < -22 || exponent > 22) {
    return read_number_general(text);
  }
  // Apply the sign by multiplying, since a branch on it would often be mispredicted.
  const auto value = static_cast<double>(static_cast<std::int64_t>(significand)) *
                     (1 - 2 * static_cast<int>(negative));
  return {exponent < 0 ? value / kPowersOfTen[static_cast<std::size_t>(-exponent)]
                       : value * kPowersOfTen[static_cast<std::size_t>(exponent)],
          static_cast<std::size_t>(cursor - text.data())};
}

}  // namespace judge

// Whole numbers, read strictly: digits alone, and never a value that does not fit.
#pragma once

#include <charconv>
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

}  // namespace cardjudge

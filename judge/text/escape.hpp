// Escapes arbitrary bytes for terminals and JSON, and formats numbers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge {

// Returns one line of valid UTF-8, with control bytes, invalid bytes and invisible characters
// escaped.
std::string printable(std::string_view bytes);

// Returns a quoted JSON string. A byte that is not valid UTF-8 becomes the four characters \xNN.
std::string json_string(std::string_view bytes);

// Returns a prefix of at most `size` bytes that does not split a UTF-8 character.
std::string_view cut_at_character(std::string_view text, std::size_t size);

// Formats with a fixed number of decimals: decimal(2.5, 3) is "2.500".
std::string decimal(double value, int decimals);

// Formats with up to 15 significant digits and no trailing zeros: decimal(2.5) is "2.5".
std::string decimal(double value);

}  // namespace judge

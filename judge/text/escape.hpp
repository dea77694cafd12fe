// Making arbitrary bytes safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge {

// One line of valid UTF-8, with control bytes, invalid bytes and invisible characters escaped.
std::string printable(std::string_view bytes);

// A quoted JSON string. A byte that is not UTF-8 becomes the four characters \xNN.
std::string json_string(std::string_view bytes);

// At most `size` bytes from the start, without splitting a UTF-8 character.
std::string_view cut_at_character(std::string_view text, std::size_t size);

// With a fixed number of decimals.
std::string decimal(double value, int decimals);

// With no more digits than it needs.
std::string decimal(double value);

}  // namespace judge

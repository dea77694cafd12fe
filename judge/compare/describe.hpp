// Writes the message that describes a difference.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compare/window.hpp"

namespace judge {

enum class Mismatch { kText, kShortLine, kLongLine, kNotNumber, kTolerance };

// Returns text such as: line 2, column 4: expected "10 20", got "10 21". Both cursors must be at
// the difference, and may be moved back.
std::string describe(Mismatch mismatch, Window& answer, Window& output, bool show_line_ends);

constexpr std::size_t kEncodingSample = 256;

// True if `start` has a UTF-16 byte order mark, or has a newline and a NUL in every other byte.
bool looks_like_utf16(std::string_view start);

}  // namespace judge

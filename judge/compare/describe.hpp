// Puts a difference into words.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compare/window.hpp"

namespace judge {

enum class Mismatch { kText, kShortLine, kLongLine, kNotNumber, kTolerance };

// As in: line 2, column 4: expected "10 20", got "10 21". The windows stand at the difference.
std::string describe(Mismatch mismatch, Window& answer, Window& output, bool show_line_ends);

constexpr std::size_t kEncodingSample = 256;

// By the byte order mark or, without one, by a NUL in every other byte of whole lines.
bool looks_like_utf16(std::string_view start);

}  // namespace judge

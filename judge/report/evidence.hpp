// What a report says about a failed test's input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

// Names a byte order mark or CRLF at the input's start, which a person cannot see. Else empty.
std::string hidden_bytes_note(const Test& test, Verdict verdict);

struct InputLine {
  std::uint64_t number;
  std::string start;
};

// The input's line for one of the answer, if they go line for line, perhaps after a line that
// counts the rest.
std::optional<InputLine> input_line_for(const Test& test, std::uint64_t answer_line);

}  // namespace judge

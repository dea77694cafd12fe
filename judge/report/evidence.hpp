// What a report says about a failed test.
#pragma once

#include <string>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

// Names a byte order mark or CRLF at the input's start, which a person cannot see. Else empty.
std::string hidden_bytes_note(const Test& test, Verdict verdict);

struct EvidenceStyle {
  bool verbose = false;
  bool coloured = false;
};

// Indented lines with the cause, and excerpts of the input, the answer, the output and the errors.
std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style);

}  // namespace judge

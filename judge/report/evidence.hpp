// What a report says about a failed test.
#pragma once

#include <string>
#include <vector>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

constexpr const char* kNamedFilesAdvice =
    "for a problem with named files, give --input-file and --output-file";

// What a person cannot see in a failure: a byte order mark or CRLF in the input, an input that was
// not read, or a file that was left behind.
std::vector<std::string> notes_on(const Test& test, const Result& result);

struct EvidenceStyle {
  bool verbose = false;
  bool coloured = false;
};

// Indented lines with the cause, and excerpts of the input, the answer, the output and the errors.
std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style);

}  // namespace judge

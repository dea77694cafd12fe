// What a report says about a failed test.
#pragma once

#include <cstddef>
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
  std::size_t columns = 172;  // Longer lines of the input, the answer and the output are cut.
};

// Indented lines that quote the input, the answer and the output.
std::string excerpts_text(const Test& test, const Result& result, EvidenceStyle style);

// Indented lines that quote the start and the end of standard error.
std::string stderr_text(const Result& result, EvidenceStyle style);

// Indented lines with the cause, the notes, the excerpts and standard error.
std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style);

}  // namespace judge

// Formats the evidence for a failed test: its message, notes, and excerpts of its files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

constexpr const char* kNamedFilesAdvice =
    "for a problem with named files, give --input-file and --output-file";

// Returns notes on possible causes of a failure that are easy to miss: a byte order mark, UTF-16 or
// CRLF in the input, an input that was not read, or a file that the solution left. Returns no notes
// for AC, NA and JE.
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

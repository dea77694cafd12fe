// Gathers the evidence for a failed test: its cause, notes, advice, and excerpts of its files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/listing.hpp"
#include "run/result.hpp"

namespace judge {

struct EvidenceStyle {
  bool verbose = false;
  bool coloured = false;
  std::size_t columns =
      0;  // The terminal's width, at which excerpts are cut, or 0 for no terminal.
};

// The parts of a failure's explanation. The JSON report gives each part a key, so that a program
// can leave a part out, or show something else in its place.
struct Evidence {
  std::string cause;
  std::vector<std::string> notes;   // What is easy to miss, such as CRLF in the input.
  std::vector<std::string> advice;  // Options to try.
  // These three are indented lines.
  std::string input_excerpt;
  std::string output_excerpt;  // It quotes the answer too.
  std::string stderr_excerpt;

  // The notes, and then the advice.
  std::vector<std::string> remarks() const;

  // All the parts, as indented lines.
  std::string text() const;
};

// Indented lines that show the result's `unfinished_output`, or "" if it has no difference.
std::string unfinished_excerpt(const Result& result, EvidenceStyle style);

Evidence evidence_of(const ListedTest& listed, const Result& result, EvidenceStyle style);

}  // namespace judge

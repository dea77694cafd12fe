// Compares an output with its answer in one pass, using 140 KiB however long a file or token is.
#pragma once

#include <optional>
#include <string>

#include "compare/window.hpp"

namespace judge {

enum class CompareMode { kLines, kTokens, kExact };

struct Comparison {
  CompareMode mode = CompareMode::kLines;
  bool ignore_case = false;
  std::optional<double> absolute_tolerance = {};
  std::optional<double> relative_tolerance = {};
};

struct Lines {
  std::uint64_t first = 0;  // The line number at which `text` starts.
  std::string text = {};
};

// A few lines of the answer and the output around their first difference.
struct DiffContext {
  Lines expected, actual;
  std::uint64_t answer_line = 0;  // Both line numbers are 0 if there is no difference.
  std::uint64_t output_line = 0;
};

// Both texts are printable.
struct Difference {
  std::string description;
  std::string advice = {};  // Names the options of a looser comparison that would pass, if any.

  std::string text() const { return advice.empty() ? description : description + "; " + advice; }
};

// Returns the first difference, or nullopt if the streams match. Throws TestFileError if the answer
// is in UTF-16.
std::optional<Difference> find_difference(const Comparison& comparison, Source answer,
                                          Source output, DiffContext* diff_context = nullptr);

}  // namespace judge

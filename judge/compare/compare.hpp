// Compares an output with its answer in one pass and 140 KiB, whatever the size of a file or token.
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
  std::uint64_t first = 0;  // The number of the first of them.
  std::string text = {};
};

// A few lines of each side around a difference.
struct Surroundings {
  Lines expected, actual;
  std::uint64_t answer_line = 0;  // 0 if there is no difference, like output_line.
  std::uint64_t output_line = 0;
};

constexpr const char* kLooserAdvice = "; it would pass with";

// Describes the first difference, in printable text, or returns nothing if the two match.
// If a looser comparison would pass, it names the options for that.
// Throws TestFileError if the answer is in UTF-16.
std::optional<std::string> find_difference(const Comparison& comparison, Source answer,
                                           Source output, Surroundings* surroundings = nullptr);

}  // namespace judge

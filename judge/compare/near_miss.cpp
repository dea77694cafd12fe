#include "compare/near_miss.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "compare/number.hpp"

namespace judge {
namespace {

std::string token_at(Window& window) {
  const std::string_view ahead = window.ahead(kLongestNumber).substr(0, kLongestNumber);
  const std::string_view behind = window.behind();
  const auto start = std::find_if(behind.rbegin(), behind.rend(), is_space).base();
  return std::string(start, behind.end())
      .append(ahead.begin(), std::find_if(ahead.begin(), ahead.end(), is_space));
}

// True if both tokens are numbers, and at least one has a point or an exponent. Two large integers
// can be within a tolerance too, but their difference is not a rounding error.
bool may_be_rounding(const std::string& expected, const std::string& actual) {
  return read_number_general(expected).length != 0 && read_number_general(actual).length != 0 &&
         (expected + actual).find_first_of(".eE") != std::string::npos;
}

}  // namespace

std::optional<Comparison> loosened(Comparison comparison, Mismatch mismatch, Window& answer,
                                   Window& output) {
  if (comparison.mode == CompareMode::kExact &&
      (is_space(answer.peek()) || is_space(output.peek()))) {
    comparison.mode = CompareMode::kLines;
    return comparison;
  }
  if (mismatch == Mismatch::kShortLine || mismatch == Mismatch::kLongLine) {
    comparison.mode = CompareMode::kTokens;
    return comparison;
  }
  if (!comparison.ignore_case && std::tolower(answer.peek()) == std::tolower(output.peek()) &&
      mismatch == Mismatch::kText) {
    comparison.ignore_case = true;
    return comparison;
  }
  if (!may_be_rounding(token_at(answer), token_at(output))) return std::nullopt;
  const double absolute = comparison.absolute_tolerance.value_or(0);
  const double relative = comparison.relative_tolerance.value_or(0);
  for (const double tolerance : {1e-9, 1e-6, 1e-4}) {
    if (tolerance < std::max(absolute, relative) || tolerance == std::min(absolute, relative))
      continue;
    comparison.absolute_tolerance = comparison.relative_tolerance = tolerance;
    return comparison;
  }
  return std::nullopt;
}

std::string options_between(const Comparison& given, const Comparison& looser) {
  std::string options;
  if (looser.mode != given.mode) {
    options += looser.mode == CompareMode::kLines ? " --compare lines" : " --compare tokens";
  }
  if (looser.ignore_case != given.ignore_case) options += " --ignore-case";
  if (looser.absolute_tolerance && (looser.absolute_tolerance != given.absolute_tolerance ||
                                    looser.relative_tolerance != given.relative_tolerance)) {
    options += " --float-tolerance 1e" +
               std::to_string(std::lround(std::log10(*looser.absolute_tolerance)));
  }
  return options;
}

}  // namespace judge

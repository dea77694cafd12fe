// What judging one test yields.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "compare/compare.hpp"
#include "system/process.hpp"

namespace judge {

enum class Verdict { kAC, kWA, kPC, kTLE, kMLE, kOLE, kRE, kNA, kJE };

constexpr std::array<std::string_view, 9> kVerdictNames = {"AC",  "WA", "PC", "TLE", "MLE",
                                                           "OLE", "RE", "NA", "JE"};

constexpr std::string_view name_of(Verdict verdict) {
  return kVerdictNames[static_cast<std::size_t>(verdict)];
}

// Whether the solution crashed or passed a limit.
constexpr bool did_not_finish(Verdict verdict) {
  return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE ||
         verdict == Verdict::kRE;
}

// How many tests got each verdict.
class Tally {
 public:
  void add(Verdict verdict) {
    ++counts_[static_cast<std::size_t>(verdict)];
    ++total_;
  }

  std::size_t of(Verdict verdict) const { return counts_[static_cast<std::size_t>(verdict)]; }
  std::size_t total() const { return total_; }
  std::size_t failures() const { return total_ - of(Verdict::kAC); }

  // Joins format(name, count) for the verdicts that occur, with commas.
  template <typename Format>
  std::string list(Format format) const {
    std::string text;
    for (std::size_t index = 0; index < counts_.size(); ++index) {
      if (counts_[index] == 0) continue;
      if (!text.empty()) text += ", ";
      text += format(std::string(kVerdictNames[index]), std::to_string(counts_[index]));
    }
    return text;
  }

 private:
  std::array<std::size_t, kVerdictNames.size()> counts_{};
  std::size_t total_ = 0;
};

struct Ruling {
  Verdict verdict = Verdict::kAC;
  std::string message = {};  // Printable, on one line.
  std::optional<double> points = {};
};

// What an ICPC validator may leave in its feedback folder.
constexpr std::array kFeedbackNames = {"judgemessage.txt", "score.txt", "score_multiplier.txt"};

struct FeedbackFile {
  bool exists = false;
  std::string start = {};
};

using Feedback = std::array<FeedbackFile, kFeedbackNames.size()>;

// What the judge saw of a solution that did not pass. No verdict rests on it, since a program that
// maps its input, or opens it again, seems to have read none.
struct Conduct {
  std::int64_t input_read = 0;  // Bytes, with those that it only took into a buffer.
  bool ignored_input = false;
  bool printed = false;
  std::string file_left = {};  // The first of those that it left in its working folder.
  std::size_t files_left = 0;
};

struct Result {
  Ruling ruling;
  Outcome outcome = {};
  std::string output_start = {};  // Raw bytes, like errors. Empty after AC, unless verbose.
  std::string errors = {};
  std::string answer_start = {};  // Where a checker rejected the output.
  Surroundings surroundings = {};
  std::string warning = {};
  Feedback feedback = {};
  Conduct conduct = {};
};

}  // namespace judge

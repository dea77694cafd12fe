// The result of judging one test.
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

// True if the solution crashed or exceeded a limit.
constexpr bool did_not_finish(Verdict verdict) {
  return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE ||
         verdict == Verdict::kRE;
}

// True if the test failed because of the solution, and not for lack of an answer or a working
// judge.
constexpr bool is_solutions_fault(Verdict verdict) {
  return verdict != Verdict::kAC && verdict != Verdict::kNA && verdict != Verdict::kJE;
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

// A verdict with its explanation and any points from a checker.
struct Ruling {
  Verdict verdict = Verdict::kAC;
  std::string message = {};  // Printable, on one line.
  std::optional<double> points = {};
  std::string advice = {};  // Suggests an option.
};

constexpr const char* kNamedFilesAdvice =
    "for a problem with named files, give --input-file and --output-file";

// What an ICPC validator may leave in its feedback directory.
constexpr std::array kFeedbackNames = {"judgemessage.txt", "score.txt", "score_multiplier.txt"};

struct FeedbackFile {
  bool exists = false;
  std::string start = {};
};

using Feedback = std::array<FeedbackFile, kFeedbackNames.size()>;

// What a solution that did not pass read and wrote. This is used only for notes and never for a
// verdict, since a program that uses mmap on its input, or reopens it, seems to have read nothing.
struct IoActivity {
  std::int64_t input_read = 0;  // Bytes, including any that it only buffered.
  bool ignored_input = false;
  bool printed = false;
  bool printed_instead_of_file = false;  // It used standard output, and not the --output-file.
  bool output_was_right = false;         // Set only after RE.
  std::string file_left = {};  // The first name among the files that it left in its directory.
  std::size_t files_left = 0;
};

// Where the output of a solution that crashed or was stopped first differs from the answer, or
// ends.
struct UnfinishedOutput {
  std::string difference = {};  // Empty if there is no difference, or if nothing was compared.
  DiffContext context = {};
};

struct Result {
  Ruling ruling;
  Outcome outcome = {};
  // These two hold unescaped bytes. They are empty after AC, unless --verbose is given.
  std::string output_start = {};
  std::string errors = {};
  std::string answer_start = {};  // Set only if a checker gave WA or PC.
  DiffContext diff_context = {};
  UnfinishedOutput unfinished_output = {};
  std::string warning = {};
  Feedback feedback = {};
  IoActivity io_activity = {};
};

}  // namespace judge

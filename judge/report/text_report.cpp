#include "report/text_report.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "report/evidence.hpp"
#include "system/error.hpp"
#include "system/file.hpp"
#include "system/scan.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::string_view kGreen = "\033[32m";
constexpr std::string_view kRed = "\033[1;31m";
constexpr std::string_view kYellow = "\033[1;33m";
constexpr std::string_view kFaint = "\033[2m";
constexpr std::string_view kEraseLine = "\r\033[K";
constexpr std::size_t kWidestName = 55;  // A verdict line then fits in 80 columns.
constexpr std::size_t kOtherRows = 3;    // For the command, the summary and the next prompt.

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

struct TerminalSize {
  std::size_t rows = 24;
  std::size_t columns = 80;
};

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
    return {};
  return {size.ws_row, size.ws_col};
}

std::string padding(std::string_view text, std::size_t width) {
  std::string spaces(width - std::min(width, count_characters(text)), ' ');
  return spaces;
}

std::string seconds_text(double seconds) {
  return decimal(seconds, 3) + " s";
}

std::string memory_text(std::int64_t kib) {
  return decimal(static_cast<double>(kib) / 1024, 1) + " MiB";
}

std::string_view colour_of(Verdict verdict) {
  if (verdict == Verdict::kAC) return kGreen;
  if (verdict == Verdict::kPC || verdict == Verdict::kNA || verdict == Verdict::kJE) return kYellow;
  return kRed;
}

}  // namespace

TextReport::TextReport(const std::vector<ListedTest>& tests, const Limits& limits, TextStyle style)
    : tests_(tests),
      limits_(limits),
      style_(style),
      on_terminal_(isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb"),
      coloured_(on_terminal_ && environment("NO_COLOR").empty()) {
  // A list that is longer than the screen would push the failures off it.
  style_.quiet |=
      on_terminal_ && !style.verbose && tests.size() + kOtherRows > terminal_size().rows;
  for (const ListedTest& listed : tests) {
    name_width_ = std::max(name_width_, std::min(count_characters(listed.short_name), kWidestName));
  }
}

// If an error ends the run, print the verdicts so far before the error's message.
TextReport::~TextReport() {
  try {
    flush();
  } catch (const Error&) {
    return;  // The exception that is already propagating is more useful.
  }
}

void TextReport::add(const ListedTest& listed, const Result& result) {
  const Verdict verdict = result.ruling.verdict;
  const Outcome& outcome = result.outcome;
  if (outcome.cpu_seconds > slowest_.first) slowest_ = {outcome.cpu_seconds, listed.short_name};
  if (outcome.memory_kib > most_memory_.first)
    most_memory_ = {outcome.memory_kib, listed.short_name};
  if (style_.quiet && verdict == Verdict::kAC) return;

  const std::string name = printable(listed.short_name);
  const std::string time = seconds_text(outcome.cpu_seconds);
  const std::string memory = memory_text(outcome.memory_kib);
  pending_ += paint(colour_of(verdict), name_of(verdict)) + padding(name_of(verdict), 4);
  pending_ += name + padding(name, name_width_) + ' ';
  pending_ += paint(kFaint, padding(time, 8) + time + ' ' + padding(memory, 10) + memory) + '\n';
  // Show NA and JE at once: a test with no answer is run to see its output, and a JE is not the
  // solution's failure.
  if (style_.verbose || verdict == Verdict::kNA) {
    pending_ += evidence_text(listed, result);
  } else if (verdict == Verdict::kJE) {
    const Ruling& ruling = result.ruling;
    pending_ +=
        "    " + ruling.message + (ruling.advice.empty() ? "" : "; " + ruling.advice) + '\n';
  }
}

std::string TextReport::evidence_text(const ListedTest& listed, const Result& result) const {
  const std::size_t columns = on_terminal_ ? terminal_size().columns : 0;
  return evidence_of(listed, result, {style_.verbose, coloured_, columns}).text();
}

void TextReport::show(const Tally& tally) {
  if (!on_terminal_ || tally.total() == tests_.size()) return flush();
  // A terminal is slow, so it is redrawn 25 times a second at most.
  if (Clock::now() < next_redraw_) return;
  next_redraw_ = Clock::now() + std::chrono::milliseconds(40);
  std::string line = "[";
  line += std::to_string(tally.total()) + '/' + std::to_string(tests_.size());
  if (tally.failures() > 0) line += ", " + std::to_string(tally.failures()) + " failed";
  line += "] " + printable(tests_[tally.total()].short_name);
  pending_ += cut_at_character(line, terminal_size().columns - 1);
  flush();
  progress_shown_ = true;
}

void TextReport::finish(const Tally& tally) {
  std::string summary =
      std::to_string(tally.total()) + (tally.total() == 1 ? " test: " : " tests: ");
  summary += tally.list(
      [](const std::string& name, const std::string& count) { return count + ' ' + name; });
  if (tally.total() < tests_.size()) {
    summary += "; " + std::to_string(tests_.size() - tally.total()) + " more not judged";
  }
  pending_ += paint(tally.failures() == 0 ? kGreen : kRed, summary);
  if (on_terminal_ && tally.total() > 1) {
    pending_ += paint(kFaint, "; at most " + seconds_text(slowest_.first) + " and " +
                                  memory_text(most_memory_.first));
  }
  pending_ += '\n';
  // Name a test that used half a limit or more, since it might fail on another machine.
  if (on_terminal_ && 2 * slowest_.first >= limits_.cpu_seconds) {
    pending_ +=
        "slowest:   " + printable(slowest_.second) + ", " + seconds_text(slowest_.first) + '\n';
  }
  if (on_terminal_ && 2 * most_memory_.first >= limits_.memory_kib) {
    pending_ += "hungriest: " + printable(most_memory_.second) + ", " +
                memory_text(most_memory_.first) + '\n';
  }
  flush();
}

void TextReport::explain(const ListedTest& listed, const Result& result) {
  pending_ += printable(listed.short_name) + ":\n" + evidence_text(listed, result);
  flush();
}

void TextReport::flush() {
  if (std::exchange(progress_shown_, false)) pending_.insert(0, kEraseLine);
  write_all(STDOUT_FILENO, std::exchange(pending_, {}), "the report");
}

std::string TextReport::paint(std::string_view colour, std::string_view text) const {
  return coloured_ ? std::string(colour).append(text).append("\033[0m") : std::string(text);
}

}  // namespace judge

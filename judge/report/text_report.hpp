// The report for people, on standard output: a line for each test, a summary, and the explanation
// of one failure. A terminal also gets colour and a progress line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/listing.hpp"
#include "run/result.hpp"
#include "system/poll_set.hpp"

namespace judge {

struct TextStyle {
  bool quiet = false;    // Leave out the accepted tests.
  bool verbose = false;  // Show every test in full.
};

class TextReport {
 public:
  TextReport(const std::vector<ListedTest>& tests, const Limits& limits, TextStyle style);
  TextReport(const TextReport&) = delete;
  TextReport& operator=(const TextReport&) = delete;
  ~TextReport();

  void add(const ListedTest& listed, const Result& result);

  // Writes what has been added, and the progress line. `tally` covers the tests added so far.
  void show(const Tally& tally);

  // Writes what has been added, and erases the progress line.
  void flush();

  void finish(const Tally& tally);

  void explain(const ListedTest& listed, const Result& result);

 private:
  std::string evidence_text(const ListedTest& listed, const Result& result) const;
  std::string paint(std::string_view colour, std::string_view text) const;

  const std::vector<ListedTest>& tests_;
  Limits limits_;
  TextStyle style_;
  bool on_terminal_;
  bool coloured_;
  std::size_t name_width_ = 0;
  std::string pending_;
  bool progress_shown_ = false;
  Clock::time_point next_redraw_;
  std::pair<double, std::string_view> slowest_ = {-1, ""};
  std::pair<std::int64_t, std::string_view> most_memory_ = {-1, ""};
};

}  // namespace judge

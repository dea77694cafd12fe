// The report for people, on standard output: a line a test, the details of the first failure,
// and a summary. A terminal also gets colour and a progress line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/listing.hpp"
#include "run/result.hpp"
#include "system/poll_set.hpp"

namespace judge {

class TextReport {
 public:
  // A quiet report leaves out the accepted tests.
  TextReport(const std::vector<ListedTest>& tests, const Limits& limits, bool quiet, bool verbose);
  TextReport(const TextReport&) = delete;
  TextReport& operator=(const TextReport&) = delete;
  ~TextReport();

  void add(const ListedTest& listed, const Result& result);

  // Writes what has been added, and the progress line. `tally` covers the tests added so far.
  void show(const Tally& tally);

  // Writes what has been added, and takes the progress line away.
  void flush();

  void finish(const Tally& tally);

 private:
  std::string paint(std::string_view colour, std::string_view text) const;

  const std::vector<ListedTest>& tests_;
  Limits limits_;
  bool quiet_;
  bool verbose_;
  bool on_terminal_;
  bool coloured_;
  std::size_t name_width_ = 0;
  std::string pending_;
  bool progress_shown_ = false;
  bool failure_shown_ = false;
  Clock::time_point next_redraw_;
  std::pair<double, std::string_view> slowest_ = {-1, ""};
  std::pair<std::int64_t, std::string_view> hungriest_ = {-1, ""};
};

}  // namespace judge

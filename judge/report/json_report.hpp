// The JSON report. Users' programs depend on its keys: add new keys, but do not change existing
// keys.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "report/listing.hpp"
#include "run/result.hpp"

namespace judge {

class JsonReport {
 public:
  // With --details, this is the whole report if the solution cannot be started.
  static constexpr std::string_view kCannotStart = R"({"version": 1, "cannot_start": true})";

  // With `details`, the excerpts are cut for a terminal of this many columns, unless that is 0.
  JsonReport(bool details, std::size_t columns) : details_(details), columns_(columns) {}

  // `turn` is how many tests were judged before this one.
  void add(const ListedTest& listed, std::size_t turn, const Result& result);

  // `explained` may be null. It and `changed_files` are reported only with --details.
  std::string text(const Tally& tally, const ListedTest* explained,
                   const std::vector<std::string>& changed_files) const;

 private:
  bool details_;
  std::size_t columns_;
  std::map<std::size_t, std::string> entries_;  // Keyed by each test's index in natural order.
};

}  // namespace judge

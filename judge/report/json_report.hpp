// The report for programs. Its keys are a promise to users: add to them, but change none.
#pragma once

#include <string>
#include <string_view>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

class JsonReport {
 public:
  // With details, this is the whole report of a solution that cannot be started.
  static constexpr std::string_view kCannotStart = R"({"version": 1, "cannot_start": true})";

  explicit JsonReport(bool details) : details_(details) {}

  void add(const Test& test, const Result& result);
  std::string text(const Tally& tally) const;

 private:
  bool details_;
  std::string tests_;
};

}  // namespace judge

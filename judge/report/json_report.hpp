// The report for programs. Its keys are a promise to users: add to them, but change none.
#pragma once

#include <string>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

class JsonReport {
 public:
  void add(const Test& test, const Result& result);
  std::string text(const Tally& tally) const;

 private:
  std::string tests_;
};

}  // namespace judge

// The report for programs. Its keys are a promise to users: add to them, but change none.
#pragma once

#include <string>

#include "result.hpp"

namespace judge {

class JsonReport {
 public:
  void add(const std::string& name, const Result& result);
  std::string text(const Tally& tally) const;

 private:
  std::string tests_;
};

}  // namespace judge

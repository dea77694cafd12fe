// The report for programs. Its keys are a promise to users: add to them, but change none.
#pragma once

#include <string>

#include "discovery/discovery.hpp"
#include "run/result.hpp"

namespace judge {

void add_json_test(std::string& tests, const Test& test, const Result& result);
std::string json_report(const std::string& tests, const Tally& tally);

}  // namespace judge

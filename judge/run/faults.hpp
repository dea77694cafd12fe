// Verdicts that follow from how a program ended, whatever it printed.
#pragma once

#include <optional>
#include <string>

#include "result.hpp"
#include "system/process.hpp"

namespace judge {

// "exit code 3" or "signal SIGSEGV (Segmentation fault)".
std::string describe_end(const Outcome& outcome);

// MLE or else TLE, if the solution passed a limit.
std::optional<Ruling> limit_fault(const Outcome& outcome, const Limits& limits);

// RE, if the solution did not exit with 0.
std::optional<Ruling> runtime_fault(const Outcome& outcome);

}  // namespace judge

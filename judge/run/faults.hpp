// Verdicts that follow from how a program ended, whatever it printed.
#pragma once

#include <optional>
#include <string>

#include "run/result.hpp"
#include "run/setup.hpp"
#include "system/process.hpp"

namespace judge {

// "exit code 3" or "signal SIGSEGV (Segmentation fault)".
std::string describe_end(const Outcome& outcome);

// MLE or else TLE, if the solution passed a limit.
std::optional<Ruling> limit_fault(const Outcome& outcome, const Limits& limits);

// RE, if the solution did not exit with 0.
std::optional<Ruling> runtime_fault(const Outcome& outcome);

// JE instead of any ruling, if the solution's sandbox never started it.
Ruling blame_sandbox(const Ruling& ruling, const Process& solution);

// MLE instead of a failure, if the solution's runtime says that it was refused memory.
Ruling blame_memory(const Ruling& ruling, const Setup& setup, const Process& solution);

// JE instead of a failure that a failed write could explain.
Ruling blame_full_disk(const Ruling& ruling, const Setup& setup);

}  // namespace judge

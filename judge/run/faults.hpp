// Verdicts that follow from how a program ended, whatever it printed.
#pragma once

#include <optional>
#include <string>

#include "run/result.hpp"
#include "run/setup.hpp"
#include "system/process.hpp"

namespace judge {

// Returns text such as "exit code 3" or "signal SIGSEGV (Segmentation fault)".
std::string describe_end(const Outcome& outcome);

// Returns MLE or TLE if the program exceeded that limit (MLE if both), and otherwise nullopt.
std::optional<Ruling> limit_fault(const Outcome& outcome, const Limits& limits);

// Returns RE, or nullopt if the program exited with code 0.
std::optional<Ruling> runtime_fault(const Outcome& outcome);

// Returns JE if the sandbox never started the solution, and otherwise `ruling`.
Ruling blame_sandbox(const Ruling& ruling, const Process& solution);

// Turns WA or RE into MLE if standard error contains an --out-of-memory-text. Otherwise returns
// `ruling`.
Ruling blame_memory(const Ruling& ruling, const Setup& setup, const Process& solution);

// Turns WA, PC or RE into JE if a disk that the test writes to is full, since a failed write could
// be the cause. Otherwise returns `ruling`.
Ruling blame_full_disk(const Ruling& ruling, const Setup& setup);

}  // namespace judge

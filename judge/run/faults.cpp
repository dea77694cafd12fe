#include "run/faults.hpp"

#include "system/signals.hpp"
#include "text/escape.hpp"

namespace judge {

std::string describe_end(const Outcome& outcome) {
  if (!outcome.signal) return "exit code " + std::to_string(outcome.exit_code.value_or(0));
  return "signal " + describe_signal(*outcome.signal);
}

std::optional<Ruling> limit_fault(const Outcome& outcome, const Limits& limits) {
  if (outcome.memory_kib > limits.memory_kib) {
    const std::string limit = decimal(static_cast<double>(limits.memory_kib) / 1024);
    return Ruling{Verdict::kMLE, "used more than " + limit + " MiB of memory"};
  }
  if (outcome.cpu_seconds > limits.cpu_seconds) {
    return Ruling{Verdict::kTLE,
                  "used more than " + decimal(limits.cpu_seconds) + " s of CPU time"};
  }
  if (outcome.wall_seconds - outcome.queued_seconds > limits.wall_seconds) {
    return Ruling{Verdict::kTLE,
                  "took more than " + decimal(limits.wall_seconds) + " s of wall time" +
                      (2 * outcome.cpu_seconds < limits.wall_seconds ? ", mostly waiting" : "")};
  }
  return std::nullopt;
}

std::optional<Ruling> runtime_fault(const Outcome& outcome) {
  if (outcome.exit_code == 0) return std::nullopt;
  return Ruling{Verdict::kRE, "ended with " + describe_end(outcome)};
}

Ruling blame_sandbox(const Ruling& ruling, const Process& solution) {
  if (!solution.outcome().sandbox_failed) return ruling;
  const std::string errors = solution.errors();
  return {Verdict::kJE,
          "the sandbox did not start: " + printable(errors.substr(0, errors.find('\n')))};
}

Ruling blame_memory(const Ruling& ruling, const Setup& setup, const Process& solution) {
  if (ruling.verdict != Verdict::kWA && ruling.verdict != Verdict::kRE) return ruling;
  for (const std::string& text : setup.out_of_memory_texts) {
    if (solution.errors().find(text) == std::string::npos) continue;
    return {Verdict::kMLE, "asked for more memory than it could get (" + printable(text) + ")"};
  }
  return ruling;
}

Ruling blame_full_disk(const Ruling& ruling, const Setup& setup) {
  if (ruling.verdict != Verdict::kWA && ruling.verdict != Verdict::kPC &&
      ruling.verdict != Verdict::kRE)
    return ruling;
  for (const std::string& folder : {setup.folder.fresh ? temporary_root() : ".",
                                    setup.validator.interactor ? temporary_root() : ""}) {
    if (!is_disk_full(folder)) continue;
    return {Verdict::kJE, "the disk of " + printable(folder) +
                              " is full, which may be the cause: " + ruling.message};
  }
  return ruling;
}

}  // namespace judge

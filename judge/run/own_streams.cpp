#include <fcntl.h>
#include <unistd.h>

#include "run/faults.hpp"
#include "run/job.hpp"

namespace judge {

Result run_on_own_streams(const Setup& setup, const Job& job, WorkingFolder& folder) {
  const Descriptor input(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
  const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  const Descriptor errors(setup.verbose ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0) : -1);
  Process solution(folder.prepare(job.input), input, output, setup.limits, errors);
  solution.run_to_end();

  Result result{{Verdict::kNA, "ended with exit code 0"}, solution.outcome()};
  if (const auto fault = runtime_fault(result.outcome)) result.ruling = *fault;
  if (const auto fault = limit_fault(result.outcome, setup.limits)) result.ruling = *fault;
  result.errors = solution.errors();
  return result;
}

}  // namespace judge

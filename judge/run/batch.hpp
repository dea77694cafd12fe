// A test in which the solution reads a file and its output is then compared or checked.
#pragma once

#include "options.hpp"
#include "result.hpp"
#include "run/job.hpp"

namespace judge {

Result run_batch_test(const Options& options, const Job& job);

}  // namespace judge

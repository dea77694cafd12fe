// A test in which the solution talks with an interactor.
#pragma once

#include "options.hpp"
#include "result.hpp"
#include "run/job.hpp"

namespace judge {

Result run_interactive_test(const Options& options, const Job& job);

}  // namespace judge

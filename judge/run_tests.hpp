// `judge run`: hands tests to the job slots and reports their results in order.
#pragma once

#include "options.hpp"

namespace judge {

void warn(const std::string& message);

// Returns the exit code.
int run_tests(const Options& options);

}  // namespace judge

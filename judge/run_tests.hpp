// `judge run`: sends the tests to the worker processes, and reports their results in order.
#pragma once

#include "options.hpp"

namespace judge {

void warn(const std::string& message);

// Returns the exit code: 2 if any test got JE, 0 if all tests got AC, and otherwise 1.
int run_tests(const Options& options);

}  // namespace judge

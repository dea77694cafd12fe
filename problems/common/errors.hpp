// The ways in which a fast program can fail. run_program turns each into a message and an exit
// code.
#pragma once

#include <stdexcept>

#include "input_error.hpp"

namespace cardjudge {

// A wrong command line, or a bad file named on it.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A read or a write that failed.
struct IoError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cardjudge

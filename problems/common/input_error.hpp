#pragma once

#include <stdexcept>

namespace cardjudge {

// Input that is malformed or breaks the rules. The message gives the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cardjudge

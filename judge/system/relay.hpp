// A sandbox turns "killed by signal N" into the exit code 128 + N, which a program can also give by
// itself. So the judge runs once more inside, as `judge relay`, and tells how the program ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "system/file.hpp"

namespace judge {

// Where the sandbox inherits the pipe, and passes it on.
constexpr int kRelayDescriptor = 3;

// Inside: runs the command, and returns an exit code as a shell would.
int run_and_relay_end(const std::vector<std::string>& words);

struct RelayedEnd {
  bool started;  // False if the sandbox failed before it came to the program.
  std::optional<int> signal = {};
  std::optional<std::int64_t> input_read = {};  // Of the sandbox's own copy of the input.
};

// Outside, from the pipe's non-blocking end, once the sandbox has ended.
RelayedEnd read_relayed_end(const Descriptor& pipe);

}  // namespace judge

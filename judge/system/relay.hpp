// The judge runs a second time inside a sandbox, as `judge relay`, and starts the program there. It
// tells the judge outside when the program starts, so that setting up the sandbox is not timed. It
// also tells how the program ended, since a sandbox turns "killed by signal N" into the exit code
// 128 + N, which a program can give by itself too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "system/file.hpp"

namespace judge {

// Where the sandbox inherits the two-way channel, and passes it on.
constexpr int kRelayDescriptor = 3;

// Inside: runs the command, and returns an exit code as a shell would.
int run_and_relay_end(const std::vector<std::string>& words);

struct RelayedEnd {
  std::optional<int> signal = {};
  std::optional<std::int64_t> input_read = {};  // Of the sandbox's own copy of the input.
  bool lacks_output_file = false;
};

// These three are for the judge outside, which holds the channel's non-blocking end.
bool is_relay_ready(const Descriptor& channel);
void let_relay_start(const Descriptor& channel);
RelayedEnd read_relayed_end(const Descriptor& channel);  // Once the sandbox has ended.

}  // namespace judge

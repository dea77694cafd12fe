// The relay is a second judge process, `judge relay`, that starts the program inside a sandbox. It
// tells the judge outside when the program starts, so that setting up the sandbox is not timed. It
// also reports how the program ended, because a sandbox turns "killed by signal N" into exit code
// 128 + N, which a program could also return normally.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "system/file.hpp"

namespace judge {

// The descriptor on which the sandbox, and then the relay, inherit the two-way channel.
constexpr int kRelayDescriptor = 3;

// Called inside the sandbox. Runs the command, and returns its exit code, or 128 + N for signal N.
int run_and_relay_end(const std::vector<std::string>& words);

struct RelayedEnd {
  std::optional<int> signal = {};
  std::optional<std::int64_t> input_read = {};  // Bytes read from the sandbox's copy of the input.
  bool lacks_output_file = false;
};

// The judge outside the sandbox calls these three, with its non-blocking end of the channel.
bool is_relay_ready(const Descriptor& channel);
void let_relay_start(const Descriptor& channel);
RelayedEnd read_relayed_end(const Descriptor& channel);  // Call after the sandbox has ended.

}  // namespace judge

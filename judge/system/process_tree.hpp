// What /proc says about running processes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace judge {

// The entries of a folder of /proc whose names are numbers above 0.
std::vector<int> numbered_entries(const std::string& folder);

// Empty if the process has gone.
std::vector<pid_t> children_of(pid_t parent);

// The slow twin, for kernels built without /proc/PID/task/TID/children.
std::vector<pid_t> children_by_scanning(pid_t parent);

struct TreeUsage {
  double cpu_seconds = 0;
  std::int64_t memory_kib = 0;
  bool runnable = false;  // Whether any thread is on a CPU or waits for one.
  std::vector<std::pair<pid_t, double>> waits = {};  // Each thread's seconds of that waiting.
};

// Sums over the roots and all their descendants. Memory above `memory_limit_kib` is counted again,
// slowly, so that pages which the processes share cannot pass the limit by counting twice.
TreeUsage measure_trees(const std::vector<pid_t>& roots, std::int64_t memory_limit_kib);

}  // namespace judge

// All that differs between systems. linux.cpp uses Linux's own calls and /proc, and is exact.
// portable.cpp needs only POSIX, and takes over wherever those are absent or forbidden.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace judge {

struct Limits {
  double cpu_seconds = std::numeric_limits<double>::infinity();
  double wall_seconds = std::numeric_limits<double>::infinity();
  std::int64_t memory_kib = std::numeric_limits<std::int64_t>::max();
};

struct Usage {
  double cpu_seconds = 0;
  std::int64_t memory_kib = 0;
  bool runnable = false;  // Whether any thread is on a CPU or waits for one.
  std::vector<std::pair<pid_t, double>> waits = {};  // Each thread's seconds of that waiting.
};

class Platform {
 public:
  virtual ~Platform() = default;

  // Like fork, but the child calls `become`, which may only make system calls and must not return.
  // The system itself stops the child, should this process die or lose sight of it.
  virtual pid_t start_child(const Limits& limits, const std::function<void()>& become) = 0;

  // From here on, the orphans of this process's descendants become its children, if that can be.
  virtual bool adopt_orphans() = 0;

  // This process's children. Empty if it cannot adopt any, since it knows the others.
  virtual std::vector<pid_t> children() = 0;

  // What a running program has used so far, with its descendants.
  virtual Usage measure(pid_t leader, const std::vector<pid_t>& orphans, const Limits& limits) = 0;
  virtual std::chrono::milliseconds time_between_measurements() = 0;

  // At least those that are open.
  virtual std::vector<int> descriptors() = 0;
};

// The best that works here.
Platform& platform();

std::unique_ptr<Platform> portable_platform();

// Null where it cannot work. `may_list_children` is false only to test the slower way.
std::unique_ptr<Platform> linux_platform(bool may_list_children = true);

// By its affinity and its container's quota, where the system tells.
std::optional<int> cores_allowed_by_linux();
int usable_cores();

std::int64_t machine_memory_kib();
Usage usage_from(const rusage& used);

// Without reaping it.
bool has_ended(pid_t child);

}  // namespace judge

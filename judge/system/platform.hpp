// The interface to everything that differs between operating systems. linux.cpp implements it with
// /proc and Linux's system calls. portable.cpp is less exact but needs only POSIX, and is used
// wherever those features are missing or forbidden.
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
  bool runnable = false;  // Whether any thread is running or waiting for a CPU.
  // Each thread's ID, and the total seconds that it has waited for a CPU.
  std::vector<std::pair<pid_t, double>> waits = {};
};

class Platform {
 public:
  virtual ~Platform() = default;

  // Like fork, but the child calls `exec_child`, which may only make system calls and must not
  // return. As a safety net, the kernel kills the child when this process dies (on Linux), or soon
  // after it exceeds its CPU limit (on the portable path).
  virtual pid_t start_child(const Limits& limits, const std::function<void()>& exec_child) = 0;

  // Makes this process the parent of any descendant that is orphaned from now on. Returns false if
  // the system cannot do that.
  virtual bool adopt_orphans() = 0;

  // Returns this process's children, so that adopted orphans can be found. The portable path adopts
  // none, and returns an empty list.
  virtual std::vector<pid_t> children() = 0;

  // Returns what a running program and its descendants have used so far.
  virtual Usage measure(pid_t leader, const std::vector<pid_t>& orphans, const Limits& limits) = 0;
  virtual std::chrono::milliseconds time_between_measurements() = 0;

  // Returns a list that includes every open descriptor. It may include closed descriptors too.
  virtual std::vector<int> descriptors() = 0;
};

// Returns the Linux platform if it works here, and otherwise the portable platform.
Platform& platform();

std::unique_ptr<Platform> portable_platform();

// Returns null if this is not a Linux build, or if /proc or prctl is unusable. Tests set
// `may_list_children` to false to force the slower way of finding children.
std::unique_ptr<Platform> linux_platform(bool may_list_children = true);

// Returns how many cores the CPU affinity and the cgroup's quota allow, or nullopt if unknown.
std::optional<int> cores_allowed_by_linux();
int usable_cores();

std::int64_t machine_memory_kib();
Usage usage_from(const rusage& used);

// True if the child has exited or been killed. Does not reap it.
bool has_ended(pid_t child);

}  // namespace judge

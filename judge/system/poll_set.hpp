// A wrapper for poll that waits for descriptors, a deadline, a child's exit or cancellation.
#pragma once

#include <poll.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>

#include "system/file.hpp"

namespace judge {

using Clock = std::chrono::steady_clock;

// Thrown by PollSet::wait when the worker must stop. Unwinding the stack then kills its processes
// and removes its files.
struct Cancelled {};

// After this call, PollSet::wait returns when a child exits. It throws Cancelled when this process
// gets SIGTERM, or when the write end of the pipe `lifeline` is closed because the parent died.
void watch_for_signals(Descriptor lifeline);

class PollSet {
 public:
  // A closed descriptor is never ready.
  void add(const Descriptor& descriptor, short events = POLLIN);
  void wake_by(Clock::time_point time);
  void wait();
  bool ready(const Descriptor& descriptor) const;
  bool was_signalled() const { return was_signalled_; }  // If true, a child may have ended.

 private:
  std::array<pollfd, 12> entries_{};
  std::size_t size_ = 0;
  bool was_signalled_ = false;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace judge

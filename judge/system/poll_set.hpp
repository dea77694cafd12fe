// Waiting for several descriptors, a deadline and the order to stop, all at once.
#pragma once

#include <poll.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>

#include "system/file.hpp"

namespace judge {

using Clock = std::chrono::steady_clock;

// Thrown from a wait on the order to stop, so that destructors end processes and remove files.
struct Cancelled {};

// From here on, the end of a child ends a wait. SIGTERM does not end this process but makes a wait
// throw Cancelled, and so does the closing of the other end of the pipe `lifeline`.
void watch_for_signals(Descriptor lifeline);

class PollSet {
 public:
  // A closed descriptor is never ready.
  void add(const Descriptor& descriptor, short events = POLLIN);
  void wake_by(Clock::time_point time);
  void wait();
  bool ready(const Descriptor& descriptor) const;
  bool was_signalled() const { return was_signalled_; }  // So a child may have ended.

 private:
  std::array<pollfd, 12> entries_{};
  std::size_t size_ = 0;
  bool was_signalled_ = false;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace judge

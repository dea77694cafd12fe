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

// Thrown from a wait when SIGTERM has come, so that destructors end processes and remove files.
struct Cancelled {};

// From here on, SIGTERM does not end this process but makes PollSet::wait throw Cancelled.
void cancel_waits_on_sigterm();

class PollSet {
 public:
  // A closed descriptor is never ready.
  void add(const Descriptor& descriptor, short events = POLLIN);
  void wake_by(Clock::time_point time);
  void wait();
  bool ready(const Descriptor& descriptor) const;

 private:
  std::array<pollfd, 12> entries_{};
  std::size_t size_ = 0;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace judge

#include "system/poll_set.hpp"

#include <sys/signalfd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace judge {
namespace {

int sigterm_descriptor = -1;

}  // namespace

void cancel_waits_on_sigterm() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  sigterm_descriptor = signalfd(-1, &signals, SFD_CLOEXEC);
  if (sigterm_descriptor < 0) throw_system_error("watch for signals");
}

void PollSet::add(const Descriptor& descriptor, short events) {
  if (descriptor) entries_.at(size_++) = {descriptor.get(), events, 0};
}

void PollSet::wake_by(Clock::time_point time) {
  deadline_ = std::min(time, deadline_.value_or(time));
}

void PollSet::wait() {
  int timeout = -1;
  if (deadline_) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline_ - Clock::now());
    timeout = std::max(0, static_cast<int>(left.count()));
  }
  pollfd& sigterm = entries_.at(size_) = {sigterm_descriptor, POLLIN, 0};
  if (poll(entries_.data(), size_ + 1, timeout) < 0 && errno != EINTR) throw_system_error("wait");
  if (sigterm.revents != 0) throw Cancelled();
}

bool PollSet::ready(const Descriptor& descriptor) const {
  return std::any_of(entries_.begin(), entries_.begin() + size_, [&](const pollfd& entry) {
    return entry.fd == descriptor.get() && entry.revents != 0;
  });
}

}  // namespace judge

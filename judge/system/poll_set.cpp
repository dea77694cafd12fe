#include "system/poll_set.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace judge {
namespace {

// The signal handler writes to this pipe, so a signal that arrives just before poll still wakes it.
std::optional<Pipe> signal_pipe;
Descriptor parents_lifeline;
volatile std::sig_atomic_t got_sigterm = 0;

void note_signal(int number) {
  const int interrupted_error = errno;
  if (number == SIGTERM) got_sigterm = 1;
  write_available(signal_pipe->write_end, "!");
  errno = interrupted_error;
}

}  // namespace

void watch_for_signals(Descriptor lifeline) {
  parents_lifeline = std::move(lifeline);
  set_nonblocking(signal_pipe.emplace().read_end);
  set_nonblocking(signal_pipe->write_end);
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART | SA_NOCLDSTOP;
  sigemptyset(&action.sa_mask);
  for (const int number : {SIGTERM, SIGCHLD}) {
    sigaction(number, &action, nullptr);
    sigaddset(&action.sa_mask, number);
  }
  sigprocmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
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
  add(parents_lifeline);
  if (signal_pipe) add(signal_pipe->read_end);
  // After EINTR the signal's byte is in the pipe, so the second call returns at once.
  while (poll(entries_.data(), static_cast<nfds_t>(size_), timeout) < 0) {
    if (errno != EINTR) throw_system_error("wait");
  }
  if (got_sigterm != 0 || ready(parents_lifeline)) throw Cancelled();
  was_signalled_ = signal_pipe && ready(signal_pipe->read_end);
  if (std::array<char, 256> bytes; was_signalled_) read_available(signal_pipe->read_end, bytes);
}

bool PollSet::ready(const Descriptor& descriptor) const {
  return std::any_of(entries_.begin(), entries_.begin() + size_, [&](const pollfd& entry) {
    return entry.fd == descriptor.get() && entry.revents != 0;
  });
}

}  // namespace judge

#include "system/worker_pool.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "system/error.hpp"
#include "system/platform.hpp"
#include "system/poll_set.hpp"

namespace judge {
namespace {

constexpr std::array kFatalSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// These are global because the signal handler uses them. Change them only while the fatal signals
// are blocked.
std::vector<pid_t> worker_ids;
pid_t cleanup_pid = 0;  // The process that `register_cleanup` started, or 0.
Descriptor* cleanup_trigger_end = nullptr;

class FatalSignalsBlocked {
 public:
  FatalSignalsBlocked() {
    sigemptyset(&signals_);
    for (const int signal : kFatalSignals) {
      sigaddset(&signals_, signal);
    }
    sigprocmask(SIG_BLOCK, &signals_, nullptr);
  }
  ~FatalSignalsBlocked() { sigprocmask(SIG_UNBLOCK, &signals_, nullptr); }

 private:
  sigset_t signals_{};
};

void end_workers() {
  for (const pid_t worker : worker_ids) {
    kill(worker, SIGTERM);
    kill(worker, SIGCONT);
  }
  for (const pid_t worker : worker_ids) {
    waitpid(worker, nullptr, 0);
  }
  worker_ids.clear();
  if (cleanup_pid == 0) return;
  cleanup_trigger_end->close();
  waitpid(std::exchange(cleanup_pid, 0), nullptr, 0);
}

void end_workers_and_die(int signal) {
  end_workers();
  std::signal(signal, SIG_DFL);
  raise(signal);
}

void handle_fatal_signals() {
  struct sigaction action {};
  action.sa_handler = end_workers_and_die;
  sigfillset(&action.sa_mask);
  for (const int signal : kFatalSignals) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
}

[[noreturn]] void run_worker(WorkerChannel channel, Descriptor lifeline,
                             const std::function<void(WorkerChannel&)>& work) {
  // Leave the terminal's process group, so that Ctrl-Z cannot suspend a worker while its test runs
  // on.
  setpgid(0, 0);
  // An ignored signal would stay ignored in every program that the worker starts.
  for (const int signal : kFatalSignals) {
    std::signal(signal, SIG_DFL);
  }
  int exit_code = 0;
  try {
    watch_for_signals(std::move(lifeline));
    work(channel);
  } catch (const Cancelled&) {
    exit_code = 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: %s\n", error.what());
    exit_code = 2;
  }
  _exit(exit_code);
}

using Length = std::uint32_t;

std::string with_length(std::string_view message) {
  const auto length = static_cast<Length>(message.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message);
}

// Returns the length prefix of a message. Precondition: `bytes` holds at least the whole prefix.
Length leading_length(std::string_view bytes) {
  Length length = 0;
  std::memcpy(&length, bytes.data(), sizeof length);
  return length;
}

void wait_for(const Descriptor& pipe, short event) {
  PollSet poll_set;
  poll_set.add(pipe, event);
  poll_set.wait();
}

std::string read_exactly(const Descriptor& pipe, std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < size;) {
    done += read_available(pipe, {bytes.data() + done, size - done});
    if (done < size) wait_for(pipe, POLLIN);
  }
  return bytes;
}

}  // namespace

Queue::Queue() {
  for (const Pipe* pipe : {&messages, &lock}) {
    set_nonblocking(pipe->read_end);
    set_nonblocking(pipe->write_end);
  }
  write_available(lock.write_end, "t");
}

std::string WorkerChannel::receive() {
  const std::string lock = read_exactly(requests_.lock.read_end, 1);
  const Descriptor& pipe = requests_.messages.read_end;
  std::string request = read_exactly(pipe, leading_length(read_exactly(pipe, sizeof(Length))));
  write_available(requests_.lock.write_end, lock);
  return request;
}

void WorkerChannel::send(std::string_view reply) {
  const std::string lock = read_exactly(replies_.lock.read_end, 1);
  for (std::string unsent = with_length(reply); !unsent.empty();) {
    unsent.erase(0, write_available(replies_.messages.write_end, unsent));
    if (!unsent.empty()) wait_for(replies_.messages.write_end, POLLOUT);
  }
  write_available(replies_.lock.write_end, lock);
}

WorkerPool::WorkerPool(int workers, const std::function<void(WorkerChannel&)>& work) {
  // If SIGCHLD were inherited as ignored, the children's exit statuses would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  platform();  // Choose the platform once, before the workers fork.
  const FatalSignalsBlocked blocked;
  for (int index = 0; index < workers; ++index) {
    const pid_t worker = fork();
    if (worker == 0) {
      lifeline_.write_end.close();
      run_worker({requests_, replies_}, std::move(lifeline_.read_end), work);
    }
    // The workers that have already started will exit when the lifeline closes.
    if (worker < 0) throw_system_error("start " + std::to_string(workers) + " jobs");
    worker_ids.push_back(worker);
  }
  handle_fatal_signals();
}

WorkerPool::~WorkerPool() {
  const FatalSignalsBlocked blocked;
  end_workers();
}

void WorkerPool::register_cleanup(const std::function<void()>& prepare,
                                  const std::function<void()>& clean_up) {
  const FatalSignalsBlocked blocked;  // The child never unblocks them.
  prepare();
  const pid_t child = fork();
  if (child < 0) throw_system_error("start a process");
  if (child == 0) {
    setpgid(0, 0);
    std::signal(SIGTTOU, SIG_IGN);  // Allow writing to the terminal from a background group.
    lifeline_.write_end.close();
    cleanup_trigger_.write_end.close();
    try {
      std::array<char, 1> nothing{};
      read_some(cleanup_trigger_.read_end.get(), nothing, "a pipe");
      clean_up();
    } catch (const std::exception&) {
      _exit(2);
    }
    _exit(0);
  }
  cleanup_pid = child;
  cleanup_trigger_end = &cleanup_trigger_.write_end;
}

void WorkerPool::send(std::string_view request) {
  unsent_ += with_length(request);
}

std::optional<std::string> WorkerPool::take_reply() {
  if (received_.size() < sizeof(Length)) return std::nullopt;
  const std::size_t length = leading_length(received_);
  if (received_.size() < sizeof(Length) + length) return std::nullopt;
  std::string reply = received_.substr(sizeof(Length), length);
  received_.erase(0, sizeof(Length) + length);
  return reply;
}

std::optional<std::string> WorkerPool::receive() {
  unsent_.erase(0, write_available(requests_.messages.write_end, unsent_));
  if (std::optional<std::string> reply = take_reply()) return reply;
  PollSet poll_set;
  poll_set.add(replies_.messages.read_end);
  if (!unsent_.empty()) poll_set.add(requests_.messages.write_end, POLLOUT);
  poll_set.wake_by(Clock::now() + std::chrono::milliseconds(100));
  poll_set.wait();
  std::array<char, 1 << 16> chunk;
  const std::size_t count = read_available(replies_.messages.read_end, chunk);
  if (count == 0 && std::any_of(worker_ids.begin(), worker_ids.end(), has_ended)) {
    throw Error("a job slot died, so its test has no verdict");
  }
  received_.append(chunk.data(), count);
  return take_reply();
}

}  // namespace judge

#include "system/worker_pool.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "system/error.hpp"
#include "system/poll_set.hpp"

namespace judge {
namespace {

constexpr std::array kFatalSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// Global for the signal handler, and changed only while its signals are blocked.
std::vector<pid_t> worker_ids;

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

[[noreturn]] void be_worker(Descriptor socket, pid_t parent,
                            const std::function<void(WorkerChannel&)>& work) {
  // Out of the terminal's reach, so that Ctrl-Z cannot leave a test running unwatched.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // An ignored signal would stay ignored in every program that the worker starts.
  for (const int signal : kFatalSignals) {
    std::signal(signal, SIG_DFL);
  }
  int exit_code = 0;
  try {
    cancel_waits_on_sigterm();
    WorkerChannel channel(std::move(socket));
    if (getppid() == parent) work(channel);
  } catch (const Cancelled&) {
    exit_code = 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: %s\n", error.what());
    exit_code = 2;
  }
  _exit(exit_code);
}

// A message is never empty, so an empty result means that the other side has gone.
std::optional<std::string> receive_message(const Descriptor& socket, int flags) {
  std::array<char, 1 << 16> buffer;
  const ssize_t size = recv(socket.get(), buffer.data(), buffer.size(), flags);
  if (size >= 0) return std::string(buffer.data(), static_cast<std::size_t>(size));
  if (errno == EAGAIN || errno == EINTR) return std::nullopt;
  return "";
}

}  // namespace

int usable_cores() {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                   : sysconf(_SC_NPROCESSORS_ONLN);
  std::string quota_and_period = read_start("/sys/fs/cgroup/cpu.max", 64);
  char* cursor = quota_and_period.data();
  const long quota = std::strtol(cursor, &cursor, 10);
  const long period = std::strtol(cursor, &cursor, 10);
  if (quota > 0 && period > 0) cores = std::min(cores, quota / period);
  return static_cast<int>(std::max(cores, 1L));
}

std::string WorkerChannel::receive() {
  while (true) {
    PollSet poll_set;
    poll_set.add(socket_);
    poll_set.wait();
    // Another worker may have taken the request first.
    if (std::optional<std::string> request = receive_message(socket_, MSG_DONTWAIT)) {
      if (request->empty()) throw Cancelled();
      return *std::move(request);
    }
  }
}

void WorkerChannel::send(std::string_view reply) {
  while (::send(socket_.get(), reply.data(), reply.size(), MSG_DONTWAIT | MSG_NOSIGNAL) < 0) {
    if (errno == EPIPE || errno == ECONNRESET) throw Cancelled();
    if (errno != EAGAIN) throw_system_error("report a result");
    PollSet poll_set;
    poll_set.add(socket_, POLLOUT);
    poll_set.wait();
  }
}

WorkerPool::WorkerPool(int workers, const std::function<void(WorkerChannel&)>& work) {
  // SOCK_SEQPACKET delivers each message whole and to one reader, so the workers can share it.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("make a socket pair");
  }
  socket_ = Descriptor(ends[0]);
  Descriptor worker_socket(ends[1]);
  const timeval patience{0, 100000};
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

  std::signal(SIGCHLD, SIG_DFL);  // Left ignored, it would throw exit statuses away.
  const FatalSignalsBlocked blocked;
  const pid_t parent = getpid();
  for (int index = 0; index < workers; ++index) {
    const pid_t worker = fork();
    if (worker == 0) {
      socket_.close();
      be_worker(std::move(worker_socket), parent, work);
    }
    // The workers that exist end when the socket closes.
    if (worker < 0) throw_system_error("start " + std::to_string(workers) + " jobs");
    worker_ids.push_back(worker);
  }
  handle_fatal_signals();
}

WorkerPool::~WorkerPool() {
  const FatalSignalsBlocked blocked;
  end_workers();
}

bool WorkerPool::try_send(std::string_view request) {
  if (send(socket_.get(), request.data(), request.size(), MSG_DONTWAIT | MSG_NOSIGNAL) >= 0) {
    return true;
  }
  if (errno != EAGAIN) throw_system_error("hand a test to a job slot");
  return false;
}

std::optional<std::string> WorkerPool::receive() {
  std::optional<std::string> reply = receive_message(socket_, 0);
  if (reply && !reply->empty()) return reply;
  const auto has_died = [](pid_t worker) {
    siginfo_t status{};
    waitid(P_PID, static_cast<id_t>(worker), &status, WEXITED | WNOHANG | WNOWAIT);
    return status.si_pid != 0;
  };
  if (reply || std::any_of(worker_ids.begin(), worker_ids.end(), has_died)) {
    throw Error("a job slot died, so its test has no verdict");
  }
  return std::nullopt;
}

}  // namespace judge

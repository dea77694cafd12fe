// The portable implementation of Platform, which needs only POSIX. It treats a program as its
// process group, and measures the group with ps. An rlimit on memory cannot replace measuring:
// macOS ignores it, and language runtimes reserve far more memory than they use.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <numeric>
#include <sstream>
#include <string>

#include "system/file.hpp"
#include "system/platform.hpp"

namespace judge {
namespace {

// Returns the output of ps: a line for each process, with its process group, resident KiB, state
// and CPU time.
std::string ask_ps() {
  Pipe pipe;
  const pid_t child = fork();
  if (child == 0) {
    dup2(pipe.write_end.get(), STDOUT_FILENO);
    dup2(pipe.write_end.get(), STDERR_FILENO);
    setenv("LC_ALL", "C", 1);
    execlp("ps", "ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "state=", "-o", "time=", nullptr);
    _exit(127);
  }
  pipe.write_end.close();
  std::string text;
  std::array<char, 1 << 14> chunk;
  while (const std::size_t count = read_some(pipe.read_end.get(), chunk, "from ps")) {
    text.append(chunk.data(), count);
  }
  if (child > 0) waitpid(child, nullptr, 0);
  return text;
}

// Parses a CPU time from ps. macOS and FreeBSD write 1:02.50, and Linux writes 00:01:02.
double seconds_in(const std::string& time) {
  std::istringstream parts(time);
  double seconds = 0;
  for (std::string part; std::getline(parts, part, ':');) {
    seconds = 60 * seconds + std::strtod(part.c_str(), nullptr);
  }
  return seconds;
}

Usage measure_group(pid_t wanted) {
  Usage usage;
  std::int64_t total_kib = 0;
  std::istringstream lines(ask_ps());
  for (std::string line; std::getline(lines, line);) {
    pid_t group = 0;
    std::int64_t kib = 0;
    std::string state, time;
    std::istringstream fields(line);
    if (!(fields >> group >> kib >> state >> time) || group != wanted) continue;
    usage.cpu_seconds += seconds_in(time);
    usage.memory_kib = std::max(usage.memory_kib, kib);
    usage.runnable |= state.starts_with('R');
    total_kib += kib;
  }
  // The sum counts shared pages once per process, so use it only when the machine's memory is at
  // risk.
  if (total_kib > machine_memory_kib() / 2) usage.memory_kib = total_kib;
  return usage;
}

// For Linux without /proc, where ps does not work either. Stops the child for a moment, because
// wait4 reports the usage of a stopped child.
Usage measure_by_pausing(pid_t child) {
  const auto is_stopped = [child](int options) {
    siginfo_t status{};
    waitid(P_PID, static_cast<id_t>(child), &status, WEXITED | WSTOPPED | WNOWAIT | options);
    return status.si_pid != 0 && status.si_code == CLD_STOPPED;
  };
  if (is_stopped(WNOHANG)) return {};  // The child stopped itself, so do not resume it.
  kill(child, SIGSTOP);
  if (!is_stopped(0)) return {};
  rusage used{};
  int status = 0;
  wait4(child, &status, WUNTRACED | WNOHANG, &used);
  kill(child, SIGCONT);
  return usage_from(used);
}

template <typename Resource>
void reduce_rlimit(Resource resource, double most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || most >= static_cast<double>(limit.rlim_max)) return;
  limit.rlim_cur = limit.rlim_max = static_cast<rlim_t>(most);
  setrlimit(resource, &limit);
}

class PortablePlatform final : public Platform {
 public:
  pid_t start_child(const Limits& limits, const std::function<void()>& exec_child) override {
    const pid_t child = fork();
    if (child != 0) return child;
    // Descendants inherit these limits, so they also stop a process that is not being measured.
    reduce_rlimit(RLIMIT_CPU, std::ceil(limits.cpu_seconds) + 1);
    if (!has_ps_) {
      const std::int64_t most_kib = std::max(limits.memory_kib, machine_memory_kib() / 4);
      reduce_rlimit(RLIMIT_DATA, 2 * 1024 * static_cast<double>(most_kib));
    }
    exec_child();
    return 0;
  }

  bool adopt_orphans() override { return false; }
  std::vector<pid_t> children() override { return {}; }

  Usage measure(pid_t leader, const std::vector<pid_t>&, const Limits&) override {
    return has_ps_ ? measure_group(leader) : measure_by_pausing(leader);
  }

  std::chrono::milliseconds time_between_measurements() override {
    return std::chrono::milliseconds(has_ps_ ? 100 : 20);
  }

  std::vector<int> descriptors() override {
    std::vector<int> numbers(1024);  // Far above any descriptor that a shell or script passes on.
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }

 private:
  bool has_ps_ = measure_group(getpgrp()).memory_kib > 0;
};

}  // namespace

std::unique_ptr<Platform> portable_platform() {
  return std::make_unique<PortablePlatform>();
}

}  // namespace judge

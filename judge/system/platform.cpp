#include "system/platform.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace judge {
namespace {

#ifdef __APPLE__
constexpr std::int64_t kMaxRssUnitsPerKib = 1024;  // macOS counts bytes.
#else
constexpr std::int64_t kMaxRssUnitsPerKib = 1;
#endif

double to_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Platform& platform() {
  static std::unique_ptr<Platform> chosen = linux_platform();
  if (!chosen) chosen = portable_platform();
  return *chosen;
}

int usable_cores() {
  const auto online = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  return std::max(cores_allowed_by_linux().value_or(online), 1);
}

std::int64_t machine_memory_kib() {
  return sysconf(_SC_PHYS_PAGES) * (sysconf(_SC_PAGESIZE) / 1024);
}

Usage usage_from(const rusage& used) {
  return {to_seconds(used.ru_utime) + to_seconds(used.ru_stime),
          used.ru_maxrss / kMaxRssUnitsPerKib};
}

bool has_ended(pid_t child) {
  siginfo_t status{};
  waitid(P_PID, static_cast<id_t>(child), &status, WEXITED | WNOHANG | WNOWAIT);
  // macOS also reports a child that has only stopped.
  return status.si_pid != 0 && status.si_code != CLD_STOPPED && status.si_code != CLD_CONTINUED;
}

}  // namespace judge

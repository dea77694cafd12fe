// The Linux implementation of Platform. It adopts orphaned processes and reads /proc for every
// descendant, so its measurements are more exact than those of portable.cpp.
#include "system/platform.hpp"

#if defined(__linux__) && !defined(CARDJUDGE_PORTABLE)

#include <dirent.h>
#include <linux/kcmp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <string>

#include "system/file.hpp"

namespace judge {
namespace {

constexpr std::size_t kLargestProcFile = 1 << 20;

std::string proc_folder(pid_t process) {
  return "/proc/" + std::to_string(process) + "/";
}

// Returns the positive numbers that name entries of a /proc directory, such as process IDs.
std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<pid_t> numbers;
  DIR* const listing = opendir(folder.c_str());
  if (listing == nullptr) return numbers;
  while (const dirent* entry = readdir(listing)) {
    const long number = std::strtol(entry->d_name, nullptr, 10);
    if (number > 0) numbers.push_back(static_cast<pid_t>(number));
  }
  closedir(listing);
  return numbers;
}

struct Status {
  pid_t process;
  pid_t parent;
  std::int64_t cpu_ticks;  // Includes the children that the process has reaped.
  std::int64_t resident_kib;
  std::int64_t threads;
};

std::optional<Status> read_status(pid_t process) {
  const std::string text = read_start(proc_folder(process) + "stat", kLargestProcFile);
  // The process name may contain spaces and parentheses, so count the fields from the last ')'.
  const std::size_t name_end = text.rfind(')');
  if (name_end == std::string::npos || name_end + 4 > text.size()) return std::nullopt;
  std::array<std::int64_t, 25> field{};  // Numbered as in proc(5).
  const char* cursor = text.c_str() + name_end + 4;
  for (std::size_t index = 4; index < field.size(); ++index) {
    char* end = nullptr;
    field[index] = std::strtoll(cursor, &end, 10);
    cursor = end;
  }
  return Status{process, static_cast<pid_t>(field[4]),
                field[14] + field[15] + field[16] + field[17],
                field[24] * sysconf(_SC_PAGESIZE) / 1024, field[20]};
}

// If the main thread has exited, /proc shows 0 for the process's memory, so read another thread's.
std::int64_t resident_kib(const Status& status) {
  if (status.resident_kib > 0 || status.threads <= 1) return status.resident_kib;
  const std::vector<pid_t> threads = numbered_entries(proc_folder(status.process) + "task");
  const std::optional<Status> last = threads.empty() ? std::nullopt : read_status(threads.back());
  return last ? last->resident_kib : 0;
}

// Returns the processes' total proportional set size (PSS). This is resident memory in which a page
// shared by n processes counts as 1/n for each.
std::int64_t proportional_kib(const std::vector<Status>& processes) {
  std::int64_t total = 0;
  for (const Status& status : processes) {
    // Skip a child between vfork and exec, since it reports its parent's memory.
    if (syscall(SYS_kcmp, status.process, status.parent, KCMP_VM, 0, 0) == 0) continue;
    const std::string text = read_start(proc_folder(status.process) + "smaps_rollup", 4096);
    const std::size_t label = text.find("\nPss:");
    if (label != std::string::npos) {
      total += std::strtoll(text.c_str() + label + 5, nullptr, 10);
    } else if (const std::optional<Status> now = read_status(status.process)) {
      total += resident_kib(*now);
    }
  }
  return total;
}

// Adds to `usage` how long each thread has waited for a CPU, and whether any thread is runnable.
void add_waits(pid_t process, Usage& usage) {
  for (const pid_t thread : numbered_entries(proc_folder(process) + "task")) {
    const std::string folder = proc_folder(process) + "task/" + std::to_string(thread);
    const std::string times = read_start(folder + "/schedstat", 64);
    const double nanoseconds = std::strtod(times.c_str() + (times.find(' ') + 1), nullptr);
    usage.waits.emplace_back(thread, nanoseconds / 1e9);
    if (usage.runnable) continue;
    const std::string status = read_start(folder + "/stat", 64);
    usage.runnable = status.substr(status.rfind(')') + 1).starts_with(" R");
  }
}

// A slower fallback for kernels built without /proc/PID/task/TID/children.
std::vector<pid_t> children_by_scanning(pid_t parent) {
  std::vector<pid_t> children = numbered_entries("/proc");
  std::erase_if(children, [parent](pid_t process) {
    const std::optional<Status> status = read_status(process);
    return !status || status->parent != parent;
  });
  return children;
}

std::vector<pid_t> children_by_listing(pid_t parent) {
  std::vector<pid_t> children;
  const std::string tasks = proc_folder(parent) + "task/";
  for (const pid_t thread : numbered_entries(tasks)) {
    std::string list = read_start(tasks + std::to_string(thread) + "/children", kLargestProcFile);
    char* cursor = list.data();
    while (const long child = std::strtol(cursor, &cursor, 10)) {
      children.push_back(static_cast<pid_t>(child));
    }
  }
  return children;
}

using ChildFinder = std::vector<pid_t> (*)(pid_t parent);

// Returns the total usage of the processes in `queue` and all their descendants. If their resident
// memory exceeds `memory_limit_kib`, it is measured again as PSS. That is slower, but does not
// count shared pages twice.
Usage measure_trees(std::vector<pid_t> queue, std::int64_t memory_limit_kib,
                    ChildFinder children_of) {
  // Parents are read before their children, so a child reaped meanwhile never counts twice.
  std::vector<Status> processes;
  std::int64_t ticks = 0;
  Usage usage;
  std::int64_t& memory_kib = usage.memory_kib;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::optional<Status> status = read_status(queue[next]);
    if (!status) continue;
    processes.push_back(*status);
    add_waits(status->process, usage);
    ticks += status->cpu_ticks;
    memory_kib += resident_kib(*status);
    for (const pid_t child : children_of(status->process)) {
      // A child is listed twice if it is reparented from one thread to another meanwhile.
      if (std::find(queue.begin(), queue.end(), child) == queue.end()) queue.push_back(child);
    }
  }
  // Try up to twice, because a fork or an exit during the count changes each process's share.
  for (int count = 0; count < 2 && memory_kib > memory_limit_kib && processes.size() > 1; ++count) {
    memory_kib = proportional_kib(processes);
  }
  usage.cpu_seconds = static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
  return usage;
}

class LinuxPlatform final : public Platform {
 public:
  explicit LinuxPlatform(ChildFinder children_of) : children_of_(children_of) {}

  // vfork is faster than fork, because it copies no page tables. posix_spawn is as fast, but cannot
  // set PR_SET_PDEATHSIG.
  pid_t start_child(const Limits&, const std::function<void()>& exec_child) override {
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t child = vfork();
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      exec_child();
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    return child;
  }

  // Orphans are reparented to this process instead of init, even after setsid, so all of them are
  // measured and killed.
  bool adopt_orphans() override { return prctl(PR_SET_CHILD_SUBREAPER, 1) == 0; }
  std::vector<pid_t> children() override { return children_of_(getpid()); }

  Usage measure(pid_t leader, const std::vector<pid_t>& orphans, const Limits& limits) override {
    std::vector<pid_t> roots = orphans;
    roots.push_back(leader);
    return measure_trees(roots, limits.memory_kib, children_of_);
  }

  std::chrono::milliseconds time_between_measurements() override {
    return std::chrono::milliseconds(10);
  }

  std::vector<int> descriptors() override { return numbered_entries("/proc/self/fd"); }

 private:
  ChildFinder children_of_;
};

}  // namespace

std::unique_ptr<Platform> linux_platform(bool may_list_children) {
  // A /proc mounted from another PID namespace has different process IDs, so it is unusable.
  const bool has_proc =
      std::strtol(read_start("/proc/self/stat", 32).c_str(), nullptr, 10) == getpid();
  int adopts = 0;
  const bool can_adopt =
      prctl(PR_GET_CHILD_SUBREAPER, &adopts) == 0 && prctl(PR_SET_CHILD_SUBREAPER, adopts) == 0;
  if (!has_proc || !can_adopt) return nullptr;
  const bool lists = may_list_children && access("/proc/thread-self/children", R_OK) == 0;
  return std::make_unique<LinuxPlatform>(lists ? children_by_listing : children_by_scanning);
}

std::optional<int> cores_allowed_by_linux() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return std::nullopt;
  long cores = CPU_COUNT(&allowed);
  std::string quota_and_period = read_start("/sys/fs/cgroup/cpu.max", 64);
  char* cursor = quota_and_period.data();
  const long quota = std::strtol(cursor, &cursor, 10);
  const long period = std::strtol(cursor, &cursor, 10);
  if (quota > 0 && period > 0) cores = std::min(cores, quota / period);
  return static_cast<int>(cores);
}

}  // namespace judge

#else

namespace judge {

std::unique_ptr<Platform> linux_platform(bool) {
  return nullptr;
}

std::optional<int> cores_allowed_by_linux() {
  return std::nullopt;
}

}  // namespace judge

#endif

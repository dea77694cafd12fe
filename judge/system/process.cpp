#include "system/process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "system/error.hpp"
#include "system/relay.hpp"

namespace judge {
namespace {

constexpr std::size_t kErrorsKept = 4096;  // Bytes kept from each end of standard error.
constexpr double kSandboxSetupSeconds = 120;

bool has_children() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

std::int64_t stack_kib_for(std::int64_t memory_limit_kib) {
  // The stack is 8 MiB larger than the memory limit, so that endless recursion exceeds that limit
  // before it crashes, and gets MLE instead of RE.
  const std::int64_t wanted = memory_limit_kib + (8 << 10);
  // glibc gives each thread a stack of this size too, which fails if it exceeds the machine's RAM.
  const std::int64_t most = machine_memory_kib() / 8 * 7;
  return std::min({wanted, most, hard_stack_limit_kib()});
}

}  // namespace

std::int64_t hard_stack_limit_kib() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return static_cast<std::int64_t>(stack.rlim_max / 1024);
}

bool prepare_to_supervise(std::int64_t memory_limit_kib) {
  // Do not let the programs inherit descriptors that the judge's caller left open, such as a
  // report.
  for (const int descriptor : platform().descriptors()) {
    if (descriptor > STDERR_FILENO) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }

  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = static_cast<rlim_t>(stack_kib_for(memory_limit_kib)) * 1024;
  const rlimit no_core_dumps{0, 0};
  if (setrlimit(RLIMIT_STACK, &stack) != 0 || setrlimit(RLIMIT_CORE, &no_core_dumps) != 0) {
    throw_system_error("set the stack limit");
  }
  return platform().adopt_orphans();
}

Process::Process(const Command& command, const Descriptor& input, const Descriptor& output,
                 Limits limits, const Descriptor& errors)
    : limits_(limits) {
  set_nonblocking(errors_.read_end);
  Streams streams{input.get(), output.get(), (errors ? errors : errors_.write_end).get()};
  if (command.is_relayed) {
    set_nonblocking(relay_.emplace(Pipe::Kind::kTwoWay).read_end);
    is_setting_up_ = true;
    streams.relay = relay_->write_end.get();
  }
  leader_ = spawn(command, streams, limits);
}

Process::~Process() {
  stop();
  if (partner_ != nullptr) partner_->partner_ = nullptr;
}

void Process::pair(Process& solution, Process& interactor) {
  solution.partner_ = &interactor;
  interactor.partner_ = &solution;
  interactor.is_interactor_ = true;
}

void Process::watch(PollSet& poll_set) const {
  if (!running_) return;
  poll_set.add(errors_.read_end);
  if (is_setting_up_) poll_set.add(relay_->read_end);
  poll_set.wake_by(next_sample());
}

void Process::update(const PollSet& poll_set) {
  if (!running_) return;
  if (poll_set.ready(errors_.read_end)) read_errors();
  if (is_setting_up_ && poll_set.ready(relay_->read_end) && is_relay_ready(relay_->read_end))
    start_clocks();
  const bool is_due = Clock::now() >= next_sample();
  if ((poll_set.was_signalled() || is_due) && has_ended(leader_)) {
    // The time it last spent waiting for a CPU may bring it back under the wall limit.
    if (seconds_since_start() > limits_.wall_seconds) sample();
    end();
  } else if (is_due) {
    check_limits();
  }
}

void Process::run_to_end() {
  while (running_) {
    PollSet poll_set;
    watch(poll_set);
    poll_set.wait();
    update(poll_set);
  }
}

void Process::stop() {
  if (!running_) return;
  kill(leader_, SIGKILL);  // Kill it by process ID too, as it may have left its process group.
  end();
  outcome_.stopped_by_judge = outcome_.signal == SIGKILL;
}

void Process::limit_remaining_wall_time(double seconds) {
  limits_.wall_seconds = seconds_since_start() - outcome_.queued_seconds + seconds;
}

bool Process::read_errors() {
  std::array<char, 1 << 14> chunk;
  const std::size_t count = read_available(errors_.read_end, chunk);
  const std::size_t early = std::min(count, kErrorsKept - errors_start_.size());
  errors_start_.append(chunk.data(), early);
  errors_end_.append(chunk.data() + early, count - early);
  if (errors_end_.size() > kErrorsKept)
    errors_end_.replace(0, errors_end_.size() - kErrorsKept, "...");
  return count > 0;
}

std::string Process::errors() const {
  return errors_start_ + errors_end_;
}

// Measures the running program, and updates its CPU time, peak memory and time waiting for a CPU.
void Process::sample() {
  std::vector<pid_t> living = orphans();
  std::erase_if(living, [this](pid_t orphan) { return reap(orphan, WNOHANG).has_value(); });
  const Usage usage = platform().measure(leader_, living, limits_);
  outcome_.cpu_seconds =
      std::max(outcome_.cpu_seconds, reaped_cpu_seconds_ + usage.cpu_seconds - setup_cpu_seconds_);
  outcome_.memory_kib = std::max(outcome_.memory_kib, usage.memory_kib);

  for (const auto& [thread, seconds] : usage.waits) {
    double& known = thread_waits_[thread];
    reported_wait_ += std::max(seconds - known, 0.0);
    known = std::max(seconds, known);
  }
  // The kernel's wait time omits a wait that is still in progress, and children that started and
  // ended between samples. So also estimate it, as the time spent runnable minus the CPU time.
  const std::chrono::duration<double> interval = Clock::now() - last_sample_;
  if (usage.runnable) runnable_seconds_ += interval.count();
  const double wait =
      std::max({own_wait_, reported_wait_, runnable_seconds_ - outcome_.cpu_seconds});
  outcome_.queued_seconds += wait - own_wait_;
  if (partner_ != nullptr && partner_->running_)
    partner_->outcome_.queued_seconds += wait - own_wait_;
  own_wait_ = wait;
  last_sample_ = Clock::now();
}

// Restarts the timing once the sandbox is set up. The relay starts the program only after this, so
// all of the program's time is counted.
void Process::start_clocks() {
  sample();
  is_setting_up_ = false;
  setup_cpu_seconds_ = std::exchange(outcome_.cpu_seconds, 0);
  outcome_.queued_seconds = own_wait_ = reported_wait_ = runnable_seconds_ = 0;
  start_ = Clock::now();
  let_relay_start(relay_->read_end);
}

void Process::check_limits() {
  if (is_setting_up_) {
    last_sample_ = Clock::now();
    outcome_.sandbox_failed = seconds_since_start() > kSandboxSetupSeconds;
    if (outcome_.sandbox_failed) stop();
    return;
  }
  sample();
  const double charged = seconds_since_start() - outcome_.queued_seconds;
  if (outcome_.memory_kib > limits_.memory_kib || outcome_.cpu_seconds > limits_.cpu_seconds ||
      charged > limits_.wall_seconds) {
    stop();
  }
}

void Process::end() {
  running_ = false;
  outcome_.wall_seconds = seconds_since_start();
  // Kill the group before reaping its leader, since the ID could be reused afterwards.
  kill(-leader_, SIGKILL);
  const int status = reap(leader_, 0).value_or(SIGKILL);
  if (WIFEXITED(status)) {
    outcome_.exit_code = WEXITSTATUS(status);
    if (relay_) take_relayed_end();
  } else {
    outcome_.signal = WTERMSIG(status);
  }
  end_descendants();
  outcome_.cpu_seconds = std::max(outcome_.cpu_seconds, reaped_cpu_seconds_ - setup_cpu_seconds_);
  // Bounded, in case a process that could not be killed still writes.
  for (int chunk = 0; chunk < 64 && read_errors(); ++chunk) {
  }
}

void Process::end_descendants() {
  // Killing an orphan makes this process adopt the orphan's children, so repeat until none is left.
  for (bool killed_any = true; killed_any && has_children();) {
    std::vector<pid_t> left = orphans();
    std::erase_if(left, [](pid_t orphan) { return kill(orphan, SIGKILL) != 0; });
    for (const pid_t orphan : left) {
      reap(orphan, 0);
    }
    killed_any = !left.empty();
  }
  // Processes that init has adopted cannot be waited for, so give them about 50 ms to die.
  for (int tries = 0; tries < 50 && kill(-leader_, SIGKILL) == 0; ++tries) {
    poll(nullptr, 0, 1);
  }
}

void Process::take_relayed_end() {
  const RelayedEnd relayed = read_relayed_end(relay_->read_end);
  outcome_.sandbox_failed = is_setting_up_;
  outcome_.lacks_output_file = relayed.lacks_output_file;
  outcome_.relayed_input_read = relayed.input_read;
  if (relayed.signal && outcome_.exit_code == 128 + *relayed.signal) {
    outcome_.signal = relayed.signal;
    outcome_.exit_code.reset();
  }
}

// Reaps a child, adds its usage to the totals, and returns its wait status. Returns nullopt if it
// was not reaped, as when it is still running and `options` is WNOHANG.
std::optional<int> Process::reap(pid_t process, int options) {
  int status = 0;
  rusage used{};
  if (wait4(process, &status, options, &used) != process) return std::nullopt;
  const Usage usage = usage_from(used);
  reaped_cpu_seconds_ += usage.cpu_seconds;
  outcome_.memory_kib = std::max(outcome_.memory_kib, usage.memory_kib);
  return status;
}

// Returns the adopted orphans that belong to this program, and not to its partner.
std::vector<pid_t> Process::orphans() const {
  std::vector<pid_t> children = platform().children();
  std::erase(children, leader_);
  if (partner_ == nullptr || !partner_->running_) return children;
  const pid_t interactor = is_interactor_ ? leader_ : partner_->leader_;
  std::erase_if(children, [&](pid_t child) {
    return (child == interactor || getpgid(child) == interactor) != is_interactor_;
  });
  return children;
}

double Process::seconds_since_start() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

Clock::time_point Process::next_sample() const {
  return last_sample_ + platform().time_between_measurements();
}

}  // namespace judge

// Runs a program under time and memory limits, and measures and kills all its descendants with it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "system/command.hpp"
#include "system/file.hpp"
#include "system/platform.hpp"
#include "system/poll_set.hpp"

namespace judge {

struct Outcome {
  double cpu_seconds = 0;
  double wall_seconds = 0;
  // The part of the wall time that the program, or its partner in an interactive test, spent
  // waiting for a CPU.
  double queued_seconds = 0;
  std::int64_t memory_kib = 0;
  std::optional<int> exit_code;
  std::optional<int> signal;
  bool stopped_by_judge = false;
  bool sandbox_failed = false;                     // The sandbox never started the program.
  bool lacks_output_file = false;                  // Set only for a program in a sandbox.
  std::optional<std::int64_t> relayed_input_read;  // Bytes of input read, if in a sandbox.
};

// Makes this process adopt orphaned descendants, and sets the stack and core dump limits that they
// inherit. Call it once, before the first Process, in a process with no other children. Returns
// false if this system cannot adopt orphans.
bool prepare_to_supervise(std::int64_t memory_limit_kib);

// Returns the largest stack size that the system allows.
std::int64_t hard_stack_limit_kib();

// While `running()` is true, the owner must call `watch`, PollSet::wait and `update` in a loop,
// since that is what enforces the limits. `run_to_end` is such a loop.
class Process {
 public:
  // Starts the command. Its standard error goes to `errors` if that is open, and is otherwise
  // captured for `errors()`.
  Process(const Command& command, const Descriptor& input, const Descriptor& output, Limits limits,
          const Descriptor& errors = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Makes a solution and its interactor partners, so that they can tell whose orphans are whose.
  // While both run, an orphan belongs to the solution unless it is in the interactor's process
  // group.
  static void pair(Process& solution, Process& interactor);

  void watch(PollSet& poll_set) const;
  void update(const PollSet& poll_set);
  void run_to_end();
  void stop();
  void limit_remaining_wall_time(double seconds);

  bool running() const { return running_; }
  const Outcome& outcome() const { return outcome_; }

  // Returns the captured standard error. If it is long, its middle is replaced by "...".
  std::string errors() const;

 private:
  bool read_errors();
  void sample();
  void start_clocks();
  void check_limits();
  void end();
  void end_descendants();
  void take_relayed_end();
  std::optional<int> reap(pid_t process, int options);
  std::vector<pid_t> orphans() const;
  double seconds_since_start() const;
  Clock::time_point next_sample() const;

  Limits limits_;
  Pipe errors_;
  std::optional<Pipe> relay_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_sample_ = start_;
  pid_t leader_;
  Process* partner_ = nullptr;
  bool is_interactor_ = false;
  bool running_ = true;
  bool is_setting_up_ = false;  // The sandbox has not started the program yet.
  double setup_cpu_seconds_ = 0;
  double reaped_cpu_seconds_ = 0;
  Outcome outcome_;
  std::string errors_start_, errors_end_;
  std::map<pid_t, double> thread_waits_;
  double reported_wait_ = 0;
  double runnable_seconds_ = 0;
  double own_wait_ = 0;
};

}  // namespace judge

// A program and all its descendants, run under limits.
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
  double queued_seconds = 0;  // Of the wall time, what it or its partner spent waiting for a CPU.
  std::int64_t memory_kib = 0;
  std::optional<int> exit_code;
  std::optional<int> signal;
  bool stopped_by_judge = false;
  bool sandbox_failed = false;     // So the program never ran.
  bool lacks_output_file = false;  // Only a sandbox tells this.
  std::optional<std::int64_t> relayed_input_read;
};

// Makes this process the parent of its descendants' orphans, and sets the limits that they inherit.
// Call it once, before the first Process, in a process with no other children. False if orphans
// cannot be adopted here.
bool prepare_to_supervise(std::int64_t memory_limit_kib);

// The largest stack that the system lets a program have.
std::int64_t hard_stack_limit_kib();

// Its owner calls watch, PollSet::wait and update for as long as it is running.
class Process {
 public:
  // Its standard error is kept, unless it goes to `errors`.
  Process(const Command& command, const Descriptor& input, const Descriptor& output, Limits limits,
          const Descriptor& errors = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Two processes that run side by side must be told of each other. While both run, an orphan
  // belongs to the solution unless it is in the interactor's process group.
  static void pair(Process& solution, Process& interactor);

  void watch(PollSet& poll_set) const;
  void update(const PollSet& poll_set);
  void run_to_end();
  void stop();
  void limit_remaining_wall_time(double seconds);

  bool running() const { return running_; }
  const Outcome& outcome() const { return outcome_; }

  // Standard error, without its middle if it is long.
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
  bool is_setting_up_ = false;  // A sandbox has not yet come to the program.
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

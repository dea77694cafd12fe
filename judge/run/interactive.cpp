#include <optional>

#include "run/channel.hpp"
#include "run/faults.hpp"
#include "run/job.hpp"
#include "run/protocol.hpp"

namespace judge {
namespace {

constexpr std::chrono::seconds kTimeForLastWords{1};
constexpr std::size_t kFloodOfQuestions = 1024;  // Bytes.

// TLE or MLE, if the solution passed a limit.
std::optional<Ruling> limit_fault_in_talk(const Process& solution, const Limits& limits) {
  std::optional<Ruling> fault = limit_fault(solution.outcome(), limits);
  if (fault && fault->verdict == Verdict::kTLE &&
      solution.outcome().cpu_seconds <= limits.cpu_seconds) {
    fault->message += "; does it flush its output?";
  }
  return fault;
}

// For a solution that has passed a limit. It may only have waited for an interactor that hangs, and
// then that gets all its time, and a JE.
bool is_to_blame(const Process& solution, const Limits& limits, const Channel& questions,
                 bool interactor_has_spoken) {
  const Outcome& outcome = solution.outcome();
  return outcome.cpu_seconds > limits.cpu_seconds || outcome.memory_kib > limits.memory_kib ||
         interactor_has_spoken || bytes_waiting(questions.reader_end()) >= kFloodOfQuestions;
}

// Runs both to their ends, and returns the ruling before any checker's.
Ruling converse(const Setup& setup, Jury& jury, Process& solution, Process& interactor,
                Channel& questions, Channel& replies) {
  std::optional<Ruling> early_failure, over_limit;
  Clock::time_point solutions_end;
  std::size_t replies_before_end = 0;
  while (solution.running() || interactor.running()) {
    PollSet poll_set;
    interactor.watch(poll_set);
    solution.watch(poll_set);
    questions.watch(poll_set, interactor);
    replies.watch(poll_set, solution);
    poll_set.wait();

    // The interactor goes first: if both have ended, its last words may be what ended the solution.
    const bool interactor_was_running = interactor.running();
    interactor.update(poll_set);
    if (interactor_was_running && !interactor.running() && solution.running()) {
      const Ruling ruling = jury.ruling_of_interactor(interactor);
      if (ruling.verdict != Verdict::kAC && ruling.verdict != Verdict::kPC) {
        early_failure = ruling;
        solution.stop();
      }
    }
    const bool solution_was_running = solution.running();
    solution.update(poll_set);
    if (solution_was_running && !solution.running()) {
      interactor.limit_remaining_wall_time(setup.jury.seconds);
      over_limit = limit_fault(solution.outcome(), setup.limits);
      solutions_end = Clock::now();
      replies_before_end = replies.bytes_taken();
    }
    // A slow interactor could need minutes for the questions that are left.
    if (over_limit && interactor.running() && Clock::now() > solutions_end + kTimeForLastWords &&
        is_to_blame(solution, setup.limits, questions,
                    replies.bytes_taken() > replies_before_end)) {
      interactor.stop();
      return *over_limit;
    }
    questions.update(poll_set, solution, interactor);
    replies.update(poll_set, interactor, solution);
  }
  if (early_failure) return *early_failure;

  // An interactor that crashed or hung may be why the solution failed.
  if (!interactor.outcome().signal) {
    if (auto fault = limit_fault_in_talk(solution, setup.limits)) return *fault;
    if (auto fault = runtime_fault(solution.outcome())) return *fault;
  }
  return jury.ruling_of_interactor(interactor);
}

}  // namespace

Result run_interactive_test(const Setup& setup, const Job& job, WorkingFolder& folder) {
  open_test_file(job.input);
  Jury jury(setup.jury, job);
  std::optional<Transcript> transcript;
  TemporaryFolder scratch;
  const bool shown_only = job.save_path.empty() && setup.verbose;
  const std::string transcript_path = shown_only ? scratch.path_of("transcript") : job.save_path;
  if (!transcript_path.empty()) transcript.emplace(transcript_path, setup.output_limit_bytes);
  Channel questions('>', transcript ? &*transcript : nullptr);
  Channel replies('<', transcript ? &*transcript : nullptr);

  const Command command = folder.prepare(job.input);
  Process interactor(jury.interactor_command(), questions.reader_end(), replies.writer_end(), {});
  Process solution(command, replies.reader_end(), questions.writer_end(), setup.limits);
  Process::pair(solution, interactor);
  Result result{converse(setup, jury, solution, interactor, questions, replies)};
  result.outcome = solution.outcome();

  if (result.ruling.verdict == Verdict::kAC) {
    if (setup.jury.checker) {
      result.ruling = jury.run_checker();
    } else if (!job.answer.empty() && !read_start(jury.output_path(), 1).empty()) {
      result.warning =
          "the interactor wrote an output and there is an answer file, but no --checker judges it";
    }
  }
  result.ruling = blame_memory(result.ruling, setup, solution);
  result.ruling = blame_sandbox(blame_full_disk(result.ruling, setup), solution);
  if (setup.details) result.feedback = jury.feedback();
  if (setup.verbose || result.ruling.verdict != Verdict::kAC) result.errors = solution.errors();
  if (setup.verbose) result.output_start = read_start(transcript_path, 8192);
  return result;
}

}  // namespace judge

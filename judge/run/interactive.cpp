#include <optional>

#include "run/channel.hpp"
#include "run/faults.hpp"
#include "run/job.hpp"
#include "run/protocol.hpp"

namespace judge {
namespace {

constexpr std::chrono::seconds kInteractorGracePeriod{1};
constexpr std::size_t kQuestionBacklogBytes = 1024;  // Bytes.

// Like `limit_fault`, but adds a hint about flushing if only the wall limit was exceeded.
std::optional<Ruling> interactive_limit_fault(const Process& solution, const Limits& limits) {
  std::optional<Ruling> fault = limit_fault(solution.outcome(), limits);
  if (fault && fault->verdict == Verdict::kTLE &&
      solution.outcome().cpu_seconds <= limits.cpu_seconds) {
    fault->message += "; does it flush its output?";
  }
  return fault;
}

// Call after the solution has exceeded a limit. Returns false if it may only have been waiting for
// an interactor that hangs. The interactor then gets its whole time limit, and JE if it exceeds
// that.
bool is_solution_at_fault(const Process& solution, const Limits& limits, const Channel& questions,
                          bool interactor_has_spoken) {
  const Outcome& outcome = solution.outcome();
  return outcome.cpu_seconds > limits.cpu_seconds || outcome.memory_kib > limits.memory_kib ||
         interactor_has_spoken || bytes_waiting(questions.reader_end()) >= kQuestionBacklogBytes;
}

// Runs both programs until they end, and returns the ruling. A checker may still override an AC.
Ruling run_conversation(const Setup& setup, OutputValidator& validator, Process& solution,
                        Process& interactor, Channel& questions, Channel& replies) {
  std::optional<Ruling> early_failure, over_limit;
  Clock::time_point solution_end_time;
  std::size_t replies_before_end = 0;
  while (solution.running() || interactor.running()) {
    PollSet poll_set;
    interactor.watch(poll_set);
    solution.watch(poll_set);
    questions.watch(poll_set, interactor);
    replies.watch(poll_set, solution);
    poll_set.wait();

    // Update the interactor first: if both have ended, its last message may have made the solution
    // exit.
    const bool interactor_was_running = interactor.running();
    interactor.update(poll_set);
    if (interactor_was_running && !interactor.running() && solution.running()) {
      const Ruling ruling = validator.ruling_of_interactor(interactor);
      if (ruling.verdict != Verdict::kAC && ruling.verdict != Verdict::kPC) {
        early_failure = ruling;
        solution.stop();
      }
    }
    const bool solution_was_running = solution.running();
    solution.update(poll_set);
    if (solution_was_running && !solution.running()) {
      interactor.limit_remaining_wall_time(setup.validator.seconds);
      over_limit = limit_fault(solution.outcome(), setup.limits);
      solution_end_time = Clock::now();
      replies_before_end = replies.bytes_taken();
    }
    // Do not wait for a slow interactor, which could need minutes for the remaining questions.
    if (over_limit && interactor.running() &&
        Clock::now() > solution_end_time + kInteractorGracePeriod &&
        is_solution_at_fault(solution, setup.limits, questions,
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
    if (auto fault = interactive_limit_fault(solution, setup.limits)) return *fault;
    if (auto fault = runtime_fault(solution.outcome())) return *fault;
  }
  return validator.ruling_of_interactor(interactor);
}

}  // namespace

Result run_interactive_test(const Setup& setup, const Job& job, WorkingFolder& folder) {
  open_test_file(job.input);
  OutputValidator validator(setup.validator, job);
  std::optional<Transcript> transcript;
  TemporaryFolder scratch;
  const bool shown_only = job.save_path.empty() && setup.verbose;
  const std::string transcript_path = shown_only ? scratch.path_of("transcript") : job.save_path;
  if (!transcript_path.empty()) transcript.emplace(transcript_path, setup.output_limit_bytes);
  Channel questions('>', transcript ? &*transcript : nullptr);
  Channel replies('<', transcript ? &*transcript : nullptr);

  const Command command = folder.prepare(job.input);
  Process interactor(validator.interactor_command(), questions.reader_end(), replies.writer_end(),
                     {});
  Process solution(command, replies.reader_end(), questions.writer_end(), setup.limits);
  Process::pair(solution, interactor);
  Result result{run_conversation(setup, validator, solution, interactor, questions, replies)};
  result.outcome = solution.outcome();

  if (result.ruling.verdict == Verdict::kAC) {
    if (setup.validator.checker) {
      result.ruling = validator.run_checker();
    } else if (!job.answer.empty() && !read_start(validator.output_path(), 1).empty()) {
      result.warning =
          "the interactor wrote an output and there is an answer file, but no --checker judges it";
    }
  }
  result.ruling = blame_memory(result.ruling, setup, solution);
  result.ruling = blame_sandbox(blame_full_disk(result.ruling, setup), solution);
  if (setup.details) result.feedback = validator.feedback();
  if (setup.verbose || result.ruling.verdict != Verdict::kAC) result.errors = solution.errors();
  if (setup.verbose) result.output_start = read_start(transcript_path, 8192);
  return result;
}

}  // namespace judge

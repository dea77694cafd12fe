#include "run/interactive.hpp"

#include <optional>

#include "run/channel.hpp"
#include "run/faults.hpp"
#include "run/protocol.hpp"

namespace judge {
namespace {

// Runs both to their ends, and returns the ruling before any checker's.
Ruling converse(const Options& options, Jury& jury, Process& solution, Process& interactor,
                Channel& questions, Channel& replies) {
  std::optional<Ruling> early_failure;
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
      if (ruling.verdict != Verdict::kAC) {
        early_failure = ruling;
        solution.stop();
      }
    }
    const bool solution_was_running = solution.running();
    solution.update(poll_set);
    if (solution_was_running && !solution.running()) {
      interactor.limit_remaining_wall_time(options.checker_seconds);
    }
    questions.update(poll_set, solution, interactor);
    replies.update(poll_set, interactor, solution);
  }
  if (early_failure) return *early_failure;

  // An interactor that crashed or hung may be why the solution failed.
  if (!interactor.outcome().signal) {
    if (auto fault = limit_fault(solution.outcome(), options.limits)) {
      const bool waited = fault->verdict == Verdict::kTLE &&
                          solution.outcome().cpu_seconds <= options.limits.cpu_seconds;
      if (waited) fault->message += "; does it flush its output?";
      return *fault;
    }
    if (auto fault = runtime_fault(solution.outcome())) return *fault;
  }
  return jury.ruling_of_interactor(interactor);
}

}  // namespace

Result run_interactive_test(const Options& options, const Job& job) {
  open_test_file(job.input);
  Jury jury(options, job);
  std::optional<Transcript> transcript;
  if (!job.save_path.empty()) transcript.emplace(job.save_path, options.output_limit_bytes);
  Channel questions('>', transcript ? &*transcript : nullptr);
  Channel replies('<', transcript ? &*transcript : nullptr);

  Process interactor(jury.interactor_command(), questions.reader_end(), replies.writer_end(), {});
  Process solution(options.solution, replies.reader_end(), questions.writer_end(), options.limits);
  Process::pair(solution, interactor);
  Result result{converse(options, jury, solution, interactor, questions, replies)};
  result.outcome = solution.outcome();

  if (result.ruling.verdict == Verdict::kAC) {
    if (options.checker) {
      result.ruling = jury.run_checker();
    } else if (!job.answer.empty() && !read_start(jury.output_path(), 1).empty()) {
      result.warning =
          "the interactor wrote an output and there is an answer file, but no --checker judges it";
    }
  }
  if (result.ruling.verdict != Verdict::kAC) result.errors_start = solution.errors_start();
  return result;
}

}  // namespace judge

#include "run/run.hpp"

#include <unistd.h>

#include <map>
#include <optional>

#include "discovery.hpp"
#include "error.hpp"
#include "report/escape.hpp"
#include "report/json_report.hpp"
#include "report/text_report.hpp"
#include "run/batch.hpp"
#include "run/destinations.hpp"
#include "run/interactive.hpp"
#include "run/job.hpp"
#include "system/worker_pool.hpp"

namespace judge {
namespace {

// The life of a job slot.
void serve(const Options& options, WorkerChannel& channel) {
  prepare_to_supervise(options.limits.memory_kib);
  while (true) {
    const Job job = decode_job(channel.receive());
    Reply reply{job.index, {}, {}};
    try {
      reply.result =
          options.interactor ? run_interactive_test(options, job) : run_batch_test(options, job);
    } catch (const TestFileError& error) {
      reply.result.ruling = {Verdict::kJE, printable(error.what())};
    } catch (const std::exception& error) {
      reply.fatal_error = error.what();
    }
    channel.send(encode(reply));
  }
}

void warn(const std::string& message) {
  write_all(STDERR_FILENO, "judge: warning: " + printable(message) + "\n", "a warning");
}

std::vector<Test> discover(const Options& options) {
  auto [tests, unused_answers] = find_tests(options.paths);
  if (tests.empty()) {
    throw Error("no tests in " + options.paths[0] +
                (options.paths.size() > 1 ? " or the rest" : "") +
                "; expected NAME.in, inputN.txt, or NAME with NAME.a");
  }
  if (!unused_answers.empty()) {
    const std::size_t others = unused_answers.size() - 1;
    warn("no input file goes with " + unused_answers[0] +
         (others > 0 ? " or " + std::to_string(others) + " more" : ""));
  }
  return std::move(tests);
}

class Run {
 public:
  Run(const Options& options, const std::vector<Test>& tests) : options_(options), tests_(tests) {
    check_report_path(options, tests);
    save_paths_ = prepare_save_paths(options, tests);
    if (options.json_path != "-") text_.emplace(tests, options.quiet);
  }

  void judge_all(WorkerPool& pool) {
    while (!over()) {
      hand_out(pool);
      if (text_) text_->show(tally_);
      if (const std::optional<std::string> bytes = pool.receive()) accept(decode_reply(*bytes));
    }
  }

  int finish() {
    if (text_) text_->finish(tally_);
    const std::string& path = options_.json_path;
    if (path == "-") {
      write_all(STDOUT_FILENO, json_.text(tally_), "the report");
    } else if (!path.empty()) {
      write_all(open_for_writing(path).get(), json_.text(tally_), path);
    }
    return tally_.of(Verdict::kJE) > 0 ? 2 : tally_.failures() > 0 ? 1 : 0;
  }

 private:
  bool over() const {
    return tally_.total() == tests_.size() || (options_.fail_fast && tally_.failures() > 0);
  }

  void hand_out(WorkerPool& pool) {
    // A backlog lets a slot go on at once. --fail-fast does without, so as to start nothing extra.
    const auto most = static_cast<std::size_t>(options_.jobs) * (options_.fail_fast ? 1 : 16);
    while (sent_ < tests_.size() && sent_ - answered_ < most && !stop_sending_) {
      const Test& test = tests_[sent_];
      if (!pool.try_send(encode(Job{sent_, test.input, test.answer, save_paths_[sent_]}))) return;
      ++sent_;
    }
  }

  void accept(Reply reply) {
    if (!reply.fatal_error.empty()) throw Error(reply.fatal_error);
    ++answered_;
    stop_sending_ |= options_.fail_fast && reply.result.ruling.verdict != Verdict::kAC;
    early_results_.emplace(reply.index, std::move(reply.result));
    while (!over() && early_results_.contains(tally_.total())) {
      report(tests_[tally_.total()], early_results_.extract(tally_.total()).mapped());
    }
  }

  void report(const Test& test, const Result& result) {
    tally_.add(result.ruling.verdict);
    if (text_) text_->add(test, result);
    if (!options_.json_path.empty()) json_.add(test.name, result);
    if (!result.warning.empty() && !std::exchange(warned_, true)) {
      if (text_) text_->flush();
      warn(test.name + ": " + result.warning);
    }
  }

  const Options& options_;
  const std::vector<Test>& tests_;
  std::vector<std::string> save_paths_;
  std::optional<TextReport> text_;
  JsonReport json_;
  Tally tally_;
  std::map<std::size_t, Result> early_results_;  // Those that wait for an earlier test.
  std::size_t sent_ = 0;
  std::size_t answered_ = 0;
  bool stop_sending_ = false;
  bool warned_ = false;
};

}  // namespace

int run_tests(const Options& options) {
  WorkerPool pool(options.jobs, [&options](WorkerChannel& channel) { serve(options, channel); });
  const std::vector<Test> tests = discover(options);
  if (hard_stack_limit_kib() < options.limits.memory_kib) {
    warn("the system limits the stack to " + std::to_string(hard_stack_limit_kib()) +
         " KiB (ulimit -Hs), so deep recursion may be RE within the memory limit");
  }
  Run run(options, tests);
  run.judge_all(pool);
  return run.finish();
}

}  // namespace judge

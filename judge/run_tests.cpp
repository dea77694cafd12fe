#include "run_tests.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "destinations.hpp"
#include "discovery/discovery.hpp"
#include "report/json_report.hpp"
#include "report/listing.hpp"
#include "report/text_report.hpp"
#include "run/job.hpp"
#include "shared_folder.hpp"
#include "system/error.hpp"
#include "system/file.hpp"
#include "system/worker_pool.hpp"
#include "test_guard.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

Result run_test(const Setup& setup, const Job& job, WorkingFolder& folder) {
  if (setup.own_streams) return run_on_own_streams(setup, job, folder);
  if (setup.validator.interactor) return run_interactive_test(setup, job, folder);
  return run_batch_test(setup, job, folder);
}

// The main loop of a worker process: receive a test, run it, and send back the result.
void worker_loop(const Setup& setup, WorkerChannel& channel) {
  const bool adopts_orphans = prepare_to_supervise(setup.limits.memory_kib);
  WorkingFolder folder(setup);
  while (true) {
    const Job job = decode_job(channel.receive());
    Reply reply{job.index};
    try {
      if (setup.solution.is_relayed && !adopts_orphans) {
        throw Error("a program in a sandbox cannot be measured without Linux's /proc and prctl");
      }
      reply.result = run_test(setup, job, folder);
    } catch (const StartError& error) {
      reply.fatal_error = error.what();
      reply.cannot_start = error.program == setup.solution.words[0];
    } catch (const TestFileError& error) {
      reply.result.ruling = {Verdict::kJE, printable(error.what())};
    } catch (const std::exception& error) {
      reply.fatal_error = error.what();
    }
    channel.send(encode(reply));
  }
}

std::string without_prefix(const std::string& path, const Options& options) {
  return path.starts_with(options.name_prefix) ? path.substr(options.name_prefix.size()) : path;
}

// True if the solution may have crashed on the system's limit of the stack, and not on ours.
bool may_have_filled_stack(const Result& result, const Limits& limits) {
  if (result.ruling.verdict != Verdict::kRE || !result.outcome.signal) return false;
  // A stack with large frames has pages that were never touched, and these are not counted.
  const std::int64_t stack_kib = hard_stack_limit_kib();
  return stack_kib < limits.memory_kib && result.outcome.memory_kib >= stack_kib / 2;
}

std::vector<Test> discover(const Options& options) {
  auto [tests, warnings] = find_tests(options.paths);
  if (tests.empty()) {
    throw Error(
        "no tests in " + options.paths[0] + (options.paths.size() > 1 ? " or the rest" : "") +
        "; " +
        (warnings.empty() ? "expected NAME.in, in/NAME with out/NAME, or the like" : warnings[0]));
  }
  for (const std::string& warning : warnings) {
    warn(warning);
  }
  for (Test& test : tests) {
    test.name = without_prefix(test.name, options);
  }
  return std::move(tests);
}

// One `judge run`. Workers finish tests in any order, and this class reports them in the order of
// `listing_`. A test's index in `listing_` is called its turn.
class Run {
 public:
  Run(const Options& options, const std::vector<Test>& tests)
      : options_(options),
        tests_(tests),
        listing_(listing_of(tests)),
        json_(options.setup.details, options.columns) {
    for (ListedTest& listed : listing_) {
      if (options.guards_tests) listed.shown_input = without_prefix(listed.test->input, options);
    }
    const std::string& path = options.json_path;
    if (!path.empty() && path != "-") check_report_path(path, ".json", options, tests);
    save_paths_ = prepare_save_paths(options, tests);
    if (path != "-" && !options.setup.own_streams) {
      const TextStyle style{options.quiet, options.setup.verbose};
      text_.emplace(listing_, options.setup.limits, style);
    }
  }

  void judge_all(WorkerPool& pool) {
    // In a sandbox the solution cannot reach the tests.
    if (options_.guards_tests && !options_.setup.solution.is_relayed) guard_tests(pool);
    while (!is_done()) {
      dispatch_tests(pool);
      if (text_) text_->show(tally_);
      receive(pool);
      while (!is_done() && pending_results_.contains(tally_.total())) {
        if (may_be_scratch_conflict(pending_results_.at(tally_.total())))
          check_for_shared_files(pool);
        report(listing_[tally_.total()], pending_results_.extract(tally_.total()).mapped());
      }
    }
  }

  int finish() {
    if (text_) text_->finish(tally_);
    // With --verbose, every test has been explained already.
    if (text_ && explained_ != nullptr && options_.explains && !options_.setup.verbose)
      text_->explain(*explained_, explained_result_);
    if (may_have_filled_stack_) {
      warn("the system limits the stack to " + std::to_string(hard_stack_limit_kib()) +
           " KiB (ulimit -Hs), so deep recursion may be RE within the memory limit");
    }
    const bool lists_changes = guard_ && options_.setup.details;
    write_json(json_.text(tally_, explained_,
                          lists_changes ? guard_->changed_files() : std::vector<std::string>{}));
    return tally_.of(Verdict::kJE) > 0 ? 2 : tally_.failures() > 0 ? 1 : 0;
  }

 private:
  void guard_tests(WorkerPool& pool) {
    const auto finish = [this] {
      // A solution in an empty folder rarely writes to a test, but a person often edits one.
      const bool is_likely_edit = options_.setup.folder.fresh;
      for (const std::string& line :
           is_likely_edit ? guard_->keep_earlier_content() : guard_->restore()) {
        warn(line);
      }
    };
    // Also guard the other tests in a named input's directory, since the solution could overwrite
    // them too.
    std::vector<Test> guarded = tests_beside(options_.paths);
    guarded.insert(guarded.begin(), tests_.begin(), tests_.end());
    pool.register_cleanup([&] { guard_.emplace(guarded); }, finish);
  }

  void write_json(std::string_view text) const {
    const std::string& path = options_.json_path;
    if (path == "-") {
      write_all(STDOUT_FILENO, text, "the report");
    } else if (!path.empty()) {
      write_report(path, text);
    }
  }

  bool is_done() const {
    return tally_.total() == tests_.size() || (options_.fail_fast && tally_.failures() > 0);
  }

  void send(WorkerPool& pool, std::size_t turn) {
    const ListedTest& listed = listing_[turn];
    pool.send(
        encode(Job{turn, listed.test->input, listed.test->answer, save_paths_[listed.index]}));
    ++running_;
  }

  void dispatch_tests(WorkerPool& pool) {
    while (sent_ < tests_.size() && running_ < max_running_ && !stop_sending_) {
      send(pool, sent_++);
    }
  }

  void receive(WorkerPool& pool) {
    if (const std::optional<std::string> bytes = pool.receive()) accept(decode_reply(*bytes));
  }

  void receive_all(WorkerPool& pool) {
    while (running_ > 0) {
      receive(pool);
    }
  }

  // True if this failure could come from parallel tests overwriting each other's scratch files.
  bool may_be_scratch_conflict(const Result& result) const {
    const Verdict verdict = result.ruling.verdict;
    return shares_folder_ && verdict != Verdict::kAC && verdict != Verdict::kJE;
  }

  // Called for the first failure. If anything in the current directory has been written since the
  // run began, runs the failed test again alone. If that second run writes there too, its verdict
  // counts, and the remaining tests run one at a time. Otherwise the first verdict stands, so that
  // a flaky solution gets no second chance.
  void check_for_shared_files(WorkerPool& pool) {
    shares_folder_ = false;
    const bool saves_outputs = !options_.save_folder.empty();
    if (written_since(start_ - kFileClockLag, saves_outputs).empty()) return;
    receive_all(pool);
    const std::size_t turn = tally_.total();
    Result first = pending_results_.extract(turn).mapped();
    const std::int64_t alone_from = nanoseconds_now();
    wait_for_file_clock(alone_from);
    send(pool, turn);
    receive_all(pool);
    const std::string written = written_since(alone_from, saves_outputs);
    if (written.empty()) {
      pending_results_.at(turn) = std::move(first);
      return;
    }
    pending_results_.erase(pending_results_.upper_bound(turn), pending_results_.end());
    sent_ = turn + 1;
    max_running_ = 1;
    stop_sending_ = false;
    if (text_) text_->flush();
    warn(written + " was written during a test, and all tests share this folder, so from " +
         listing_[turn].short_name + " on they are judged one at a time; see --fresh-dir");
  }

  void accept(Reply reply) {
    if (reply.cannot_start && options_.setup.details) write_json(JsonReport::kCannotStart);
    if (!reply.fatal_error.empty()) throw Error(reply.fatal_error);
    --running_;
    const std::string changed = guard_ ? guard_->changed_file_of(*listing_[reply.index].test) : "";
    if (!changed.empty()) {
      reply.result = {{Verdict::kJE, printable(changed) + " changed during the run"},
                      reply.result.outcome};
      if (!options_.setup.folder.fresh) reply.result.ruling.advice = kNamedFilesAdvice;
    }
    stop_sending_ |= options_.fail_fast && reply.result.ruling.verdict != Verdict::kAC;
    pending_results_.emplace(reply.index, std::move(reply.result));
  }

  void report(const ListedTest& listed, const Result& result) {
    tally_.add(result.ruling.verdict);
    may_have_filled_stack_ |= may_have_filled_stack(result, options_.setup.limits);
    if (is_solutions_fault(result.ruling.verdict) &&
        (explained_ == nullptr || is_better_to_explain(listed, *explained_))) {
      explained_ = &listed;
      explained_result_ = result;
    }
    if (text_) text_->add(listed, result);
    if (!options_.json_path.empty()) json_.add(listed, tally_.total() - 1, result);
    if (!result.warning.empty() && !std::exchange(warned_, true)) {
      if (text_) text_->flush();
      warn(listed.short_name + ": " + result.warning);
    }
  }

  const Options& options_;
  const std::vector<Test>& tests_;
  std::vector<ListedTest> listing_;
  std::vector<std::string> save_paths_;
  std::optional<TextReport> text_;
  JsonReport json_;
  Tally tally_;
  const ListedTest* explained_ = nullptr;  // The one failure that is explained, if there is any.
  Result explained_result_;
  // Results that have arrived but are not reported yet, by turn.
  std::map<std::size_t, Result> pending_results_;
  std::optional<TestGuard> guard_;
  std::size_t sent_ = 0;
  std::size_t running_ = 0;  // Tests sent to the workers that have no result yet.
  // Queue extra tests, so that a worker never waits for its next test. With --fail-fast, queue
  // none, so that no extra test starts after a failure.
  std::size_t max_running_ =
      static_cast<std::size_t>(options_.jobs) * (options_.fail_fast ? 1 : 16);
  bool shares_folder_ = !options_.setup.folder.fresh && options_.jobs > 1 && tests_.size() > 1;
  std::int64_t start_ = nanoseconds_now();
  bool stop_sending_ = false;
  bool warned_ = false;
  bool may_have_filled_stack_ = false;
};

}  // namespace

void warn(const std::string& message) {
  write_all(STDERR_FILENO, "judge: warning: " + printable(message) + "\n", "a warning");
}

int run_tests(const Options& options) {
  WorkerPool pool(options.jobs,
                  [&options](WorkerChannel& channel) { worker_loop(options.setup, channel); });
  const std::vector<Test> tests = discover(options);
  Run run(options, tests);
  run.judge_all(pool);
  return run.finish();
}

}  // namespace judge

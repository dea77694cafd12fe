#include "run_tests.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>

#include "destinations.hpp"
#include "discovery/discovery.hpp"
#include "report/evidence.hpp"
#include "report/json_report.hpp"
#include "report/listing.hpp"
#include "report/text_report.hpp"
#include "run/job.hpp"
#include "system/error.hpp"
#include "system/worker_pool.hpp"
#include "test_guard.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

Result run_test(const Setup& setup, const Job& job, WorkingFolder& folder) {
  if (setup.own_streams) return run_on_own_streams(setup, job, folder);
  if (setup.jury.interactor) return run_interactive_test(setup, job, folder);
  return run_batch_test(setup, job, folder);
}

// The life of a job slot.
void serve(const Setup& setup, WorkerChannel& channel) {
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
    if (test.name.starts_with(options.name_prefix)) test.name.erase(0, options.name_prefix.size());
  }
  return std::move(tests);
}

class Run {
 public:
  Run(const Options& options, const std::vector<Test>& tests)
      : options_(options),
        tests_(tests),
        listing_(listing_of(tests)),
        json_(options.setup.details) {
    const std::string& path = options.json_path;
    if (!path.empty() && path != "-") check_report_path(path, ".json", options, tests);
    save_paths_ = prepare_save_paths(options, tests);
    if (path != "-" && !options.setup.own_streams) {
      const TextStyle style{options.quiet, options.setup.verbose, options.explains};
      text_.emplace(listing_, options.setup.limits, style);
    }
  }

  void judge_all(WorkerPool& pool) {
    if (!options_.setup.folder.fresh) guard_tests(pool);
    while (!over()) {
      hand_out(pool);
      if (text_) text_->show(tally_);
      if (const std::optional<std::string> bytes = pool.receive()) accept(decode_reply(*bytes));
    }
  }

  int finish() {
    if (text_) text_->finish(tally_);
    // Only after a crash, since every Mac has such a limit.
    if (tally_.of(Verdict::kRE) > 0 && hard_stack_limit_kib() < options_.setup.limits.memory_kib) {
      warn("the system limits the stack to " + std::to_string(hard_stack_limit_kib()) +
           " KiB (ulimit -Hs), so deep recursion may be RE within the memory limit");
    }
    write_json(json_.text(tally_));
    return tally_.of(Verdict::kJE) > 0 ? 2 : tally_.failures() > 0 ? 1 : 0;
  }

 private:
  void guard_tests(WorkerPool& pool) {
    if (!guard_.emplace(tests_).holds_copies()) return;
    pool.finally([this] {
      for (const std::string& line : guard_->put_back()) {
        warn(line);
      }
    });
  }

  void write_json(std::string_view text) const {
    const std::string& path = options_.json_path;
    if (path == "-") {
      write_all(STDOUT_FILENO, text, "the report");
    } else if (!path.empty()) {
      write_report(path, text);
    }
  }

  bool over() const {
    return tally_.total() == tests_.size() || (options_.fail_fast && tally_.failures() > 0);
  }

  void hand_out(WorkerPool& pool) {
    // A backlog lets a slot go on at once. --fail-fast does without, so as to start nothing extra.
    const auto most = static_cast<std::size_t>(options_.jobs) * (options_.fail_fast ? 1 : 16);
    while (sent_ < tests_.size() && sent_ - answered_ < most && !stop_sending_) {
      const ListedTest& next = listing_[sent_];
      pool.send(encode(Job{sent_, next.test->input, next.test->answer, save_paths_[next.index]}));
      ++sent_;
    }
  }

  void accept(Reply reply) {
    if (reply.cannot_start && options_.setup.details) write_json(JsonReport::kCannotStart);
    if (!reply.fatal_error.empty()) throw Error(reply.fatal_error);
    ++answered_;
    const std::string changed = guard_ ? guard_->changed_file_of(*listing_[reply.index].test) : "";
    if (!changed.empty()) {
      const std::string cause =
          printable(changed) + " changed during the run; " + kNamedFilesAdvice;
      reply.result = {{Verdict::kJE, cause}, reply.result.outcome};
    }
    stop_sending_ |= options_.fail_fast && reply.result.ruling.verdict != Verdict::kAC;
    early_results_.emplace(reply.index, std::move(reply.result));
    while (!over() && early_results_.contains(tally_.total())) {
      report(listing_[tally_.total()], early_results_.extract(tally_.total()).mapped());
    }
  }

  void report(const ListedTest& listed, const Result& result) {
    tally_.add(result.ruling.verdict);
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
  std::map<std::size_t, Result> early_results_;  // Those that wait for an earlier test.
  std::optional<TestGuard> guard_;
  std::size_t sent_ = 0;
  std::size_t answered_ = 0;
  bool stop_sending_ = false;
  bool warned_ = false;
};

}  // namespace

void warn(const std::string& message) {
  write_all(STDERR_FILENO, "judge: warning: " + printable(message) + "\n", "a warning");
}

int run_tests(const Options& options) {
  WorkerPool pool(options.jobs,
                  [&options](WorkerChannel& channel) { serve(options.setup, channel); });
  const std::vector<Test> tests = discover(options);
  Run run(options, tests);
  run.judge_all(pool);
  return run.finish();
}

}  // namespace judge

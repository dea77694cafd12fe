// The Longest Topswops Game: searches all decks of n cards.
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "../common/program.hpp"
#include "fast/results.hpp"
#include "halves.hpp"

namespace {

using namespace cardjudge;
using namespace longest;

constexpr const char* kHelp = R"(Usage: conway_longest [options] < SIZES

Input:  one n a line, from 1 to 18.
Output: 'STEPS COUNT', then the COUNT decks of n cards whose Topswops game is longest.

  --threads N    all cores by default
  --part I/K     take one n, and search part I of K
  --at-least T   with --part: look for games of T steps or more, instead of first finding a T
  --merge        read the output of all K parts, and print the whole answer

Example:
  $ echo 4 | conway_longest
  4 2
  2 4 1 3
  3 1 4 2
)";

void print(Output& output, const Record& record) {
  output << record.steps << ' ' << record.decks.size() << '\n';
  for (const Deck& deck : record.decks) {
    output.write_row(deck);
  }
}

// One line on standard error, from its first second until it goes out of scope.
class Progress {
 public:
  explicit Progress(std::string title) : title_(std::move(title)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (shown_seconds_ > 0) std::fputs("\r\033[K", stderr);
  }

  Effort shown(Effort effort) {
    if (is_terminal(stderr)) effort.on_progress = [this](double done) { show(done); };
    return effort;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void show(double done) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    if (seconds < shown_seconds_ + 1) return;
    shown_seconds_ = seconds;
    const double left = seconds / done - seconds;
    const bool in_minutes = left >= 120;
    std::fprintf(stderr, "\r\033[K%s: %.1f%% done, about %.0f %s left", title_.c_str(), 100 * done,
                 in_minutes ? left / 60 : left, in_minutes ? "min" : "s");
  }

  std::string title_;
  Clock::time_point start_ = Clock::now();
  double shown_seconds_ = 0;
};

class Searcher {
 public:
  explicit Searcher(const Program& program) {
    if (const auto threads = program.option("--threads")) {
      effort_.threads = parse_number(*threads, 1U, 1024U, "a number of threads");
    }
    if (const auto steps = program.option("--at-least")) {
      at_least_ = parse_number(*steps, 0, kStepsLimit - 1, "a number of steps");
    }
  }

  const Record& whole(int size) {
    if (records_.count(size) == 0) records_[size] = part(size, Part{});
    return records_[size];
  }

  Record part(int size, Part part) const {
    const Halves halves(size, effort_);
    // What a guess finds can depend on the order of threads, and an empty part prints it.
    const Effort guessing = part.count == 1 ? effort_ : Effort{1};
    const std::string title = "n = " + std::to_string(size);
    const auto guess = [&] {
      Progress progress(title + ", finding T");
      return halves.guess(progress.shown(guessing));
    };
    const int least = at_least_ ? *at_least_ : guess();
    Progress progress(title);
    return halves.prove(least, part, progress.shown(effort_));
  }

 private:
  Effort effort_;
  std::optional<int> at_least_;
  std::map<int, Record> records_;
};

void check_options(const Program& program) {
  if (program.option("--merge") && program.option("--part")) {
    throw UsageError("give only one of --merge and --part");
  }
  if (program.option("--at-least") && !program.option("--part")) {
    throw UsageError("--at-least needs --part");
  }
}

void merge(Program& program) {
  Merger merger;
  for (std::string_view record; program.input.next_record(record);) {
    merger.take(record);
  }
  print(program.output, merger.finish());
}

int size_in(std::string_view record) {
  return parse_size(only_item(record, "one number of cards"));
}

void solve_part(Program& program, const Searcher& searcher) {
  const Part part = parse_part(*program.option("--part"));
  std::string_view record;
  if (!program.input.next_record(record)) return;
  const int size = size_in(record);
  const Record found = searcher.part(size, part);
  program.output << heading_of(part, size) << '\n';
  print(program.output, found);
  if (program.input.next_record(record))
    throw InputError("a second n; expected only one with --part");
}

void solve(Program& program) {
  check_options(program);
  Searcher searcher(program);
  if (program.option("--merge")) return merge(program);
  if (program.option("--part")) return solve_part(program, searcher);
  for (std::string_view record; program.input.next_record(record);) {
    const int size = size_in(record);
    if (size > 12) program.output.flush();  // Earlier answers should not wait for a long search.
    print(program.output, searcher.whole(size));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Manual manual{"conway_longest", kHelp, {"--merge"}, {"--threads", "--part", "--at-least"}};
  return run_program(manual, argc, argv, solve);
}

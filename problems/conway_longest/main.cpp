// The Longest Topswops Game: searches all decks of n cards.
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "../common/program.hpp"
#include "halves.hpp"
#include "results.hpp"
#include "survey.hpp"

namespace {

using namespace cardjudge;
using namespace longest;

constexpr const char* kHelp = R"(Usage: conway_longest [options] < SIZES

Input:  one n a line, from 1 to 18.
Output: 'STEPS COUNT', then the COUNT decks of n cards whose Topswops game is longest.

  --threads N    all cores by default
  --part I/K     take one n, and search part I of K
  --at-least T   with --part: look for games of T steps or more, instead of first finding a T
  --merge        read the output of all K parts or shards, and print the whole answer
  --shard I/K    as --part, by the slower forward search, for n up to 16
  --bounds FILE  for --shard: take the maxima for smaller decks from earlier output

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

// The maximum for each size in the file.
std::map<int, int> read_bounds(const std::string& path) {
  std::FILE* const file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw UsageError("cannot read " + path + ": " + std::strerror(errno));
  RecordReader reader(file);
  std::map<int, int> bounds;
  try {
    RecordParser parser;
    for (std::string_view line; reader.next_record(line);) {
      parser.take(line);
      if (!parser.complete()) continue;
      const int steps = parser.record.steps;
      if (parser.size == 0 || bounds.emplace(parser.size, steps).first->second != steps) {
        throw InputError("this cannot be a maximum; expected whole results, not shards");
      }
      parser = {};
    }
    if (parser.count) throw InputError("the file is truncated; expected more decks");
  } catch (const InputError& error) {
    throw UsageError(path + ": line " + std::to_string(reader.line_number()) + ": " + error.what());
  }
  std::fclose(file);
  return bounds;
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
    if (is_terminal(stderr)) effort.on_progress = [this](int, double done) { show(done); };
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
    if (const auto path = program.option("--bounds")) bounds_ = read_bounds(*path);
    check_bounds();
  }

  const Record& whole(int size) {
    if (records_.count(size) == 0) records_[size] = part(size, Shard{});
    return records_[size];
  }

  Record part(int size, Shard part) const {
    const Halves halves(size, effort_);
    // What a guess finds can depend on the order of threads, and an empty part prints it.
    const Effort guessing = part.count == 1 ? effort_ : Effort{1};
    const int least = at_least_
                          ? *at_least_
                          : halves.guess(Progress(title(size) + ", finding T").shown(guessing));
    return halves.prove(least, part, Progress(title(size)).shown(effort_));
  }

  Record shard(int size, Shard shard) {
    if (size > kMostCards) {
      throw InputError("--shard takes at most 16 cards; expected --part for " +
                       std::to_string(size));
    }
    Maxima maxima{};
    for (int smaller = 1; smaller < size; ++smaller) {
      const auto given = bounds_.find(smaller);
      const auto index = static_cast<std::size_t>(smaller);
      maxima[index] = given != bounds_.end() ? given->second : whole(smaller).steps;
      if (maxima[index] < maxima[index - 1]) refuse_bound(smaller);
    }
    const Record record = survey(size, maxima, shard, Progress(title(size)).shown(effort_));
    return record.decks.empty() ? Record{} : record;
  }

 private:
  static std::string title(int size) { return "n = " + std::to_string(size); }

  // Small maxima cost nothing to find, and they show up a file of games that are not longest.
  void check_bounds() {
    for (const auto& [size, steps] : bounds_) {
      if (size <= 12 && steps != whole(size).steps) refuse_bound(size);
    }
  }

  [[noreturn]] void refuse_bound(int size) const {
    throw UsageError("--bounds: " + std::to_string(bounds_.at(size)) + " is not the maximum for " +
                     std::to_string(size) + " cards");
  }

  Effort effort_;
  std::optional<int> at_least_;
  std::map<int, int> bounds_;
  std::map<int, Record> records_;
};

void check_options(const Program& program) {
  for (const auto& [one, other] : {std::pair{"--merge", "--shard"},
                                   {"--merge", "--part"},
                                   {"--part", "--shard"},
                                   {"--part", "--bounds"}}) {
    if (program.option(one) && program.option(other)) {
      throw UsageError(std::string("give only one of ") + one + " and " + other);
    }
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

// `kind` is "part" or "shard", as in the option and in the heading.
void solve_piece(Program& program, Searcher& searcher, const std::string& kind) {
  const Shard piece = parse_shard(*program.option("--" + kind));
  std::string_view record;
  if (!program.input.next_record(record)) return;
  const int size = size_in(record);
  const Record found = kind == "part" ? searcher.part(size, piece) : searcher.shard(size, piece);
  program.output << heading_of(piece, size, kind) << '\n';
  print(program.output, found);
  if (program.input.next_record(record)) {
    throw InputError("a second n; expected only one with --" + kind);
  }
}

void solve(Program& program) {
  check_options(program);
  Searcher searcher(program);
  if (program.option("--merge")) return merge(program);
  if (program.option("--part")) return solve_piece(program, searcher, "part");
  if (program.option("--shard")) return solve_piece(program, searcher, "shard");
  for (std::string_view record; program.input.next_record(record);) {
    const int size = size_in(record);
    if (size > 12) program.output.flush();  // Earlier answers should not wait for a long search.
    print(program.output, searcher.whole(size));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Manual manual{"conway_longest",
                      kHelp,
                      {"--merge"},
                      {"--threads", "--part", "--at-least", "--shard", "--bounds"}};
  return run_program(manual, argc, argv, solve);
}

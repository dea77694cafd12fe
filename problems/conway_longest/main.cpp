// The Longest Topswops Game: searches all decks of n cards.
#include <chrono>
#include <cstdio>
#include <map>
#include <string>

#include "../common/program.hpp"
#include "results.hpp"
#include "survey.hpp"

namespace {

using namespace cardjudge;
using namespace longest;

constexpr const char* kHelp = R"(Usage: conway_longest [options] < SIZES

Input:  one n a line, from 1 to 16.
Output: 'STEPS COUNT', then the COUNT decks of n cards whose Topswops game is longest.

  --threads N    all cores by default
  --shard I/K    take one n, and search part I of K
  --merge        read the output of all K shards, and print the whole answer
  --bounds FILE  take the maxima for smaller decks from earlier output

Example:
  $ echo 4 | conway_longest
  4 2
  2 4 1 3
  3 1 4 2
)";

void print(Output& output, const Record& record) {
  output << (record.decks.empty() ? 0 : record.steps) << ' ' << record.decks.size() << '\n';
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

class Searcher {
 public:
  explicit Searcher(const Program& program) {
    if (const auto threads = program.option("--threads")) {
      effort_.threads = parse_number(*threads, 1U, 1024U, "a number of threads");
    }
    if (const auto path = program.option("--bounds")) bounds_ = read_bounds(*path);
    if (is_terminal(stderr))
      effort_.on_progress = [this](int size, double done) { show(size, done); };
  }

  const Record& whole(int size) {
    if (records_.count(size) == 0) records_[size] = part(size, Shard{});
    return records_[size];
  }

  Record part(int size, Shard shard) {
    Maxima maxima{};
    for (int smaller = 1; smaller < size; ++smaller) {
      const auto given = bounds_.find(smaller);
      // Small maxima cost nothing to find, and they show up a file of games that are not longest.
      const bool trusted = given != bounds_.end() && smaller > 9;
      const int steps = trusted ? given->second : whole(smaller).steps;
      const auto index = static_cast<std::size_t>(smaller);
      if (given != bounds_.end() && (given->second != steps || steps < maxima[index - 1])) {
        throw UsageError("--bounds: " + std::to_string(given->second) + " is not the maximum for " +
                         std::to_string(smaller) + " cards");
      }
      maxima[index] = steps;
    }
    start_ = Clock::now();
    shown_seconds_ = 0;
    Record record = survey(size, maxima, shard, effort_);
    if (shown_seconds_ > 0) std::fputs("\r\033[K", stderr);
    return record;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void show(int size, double done) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    if (seconds < shown_seconds_ + 1) return;
    shown_seconds_ = seconds;
    std::fprintf(stderr, "\r\033[Kn = %d: %.1f%% done, about %.0f s left", size, 100 * done,
                 seconds / done - seconds);
  }

  Effort effort_;
  std::map<int, int> bounds_;
  std::map<int, Record> records_;
  Clock::time_point start_;
  double shown_seconds_ = 0;
};

void merge(Program& program) {
  if (program.option("--shard")) throw UsageError("give only one of --merge and --shard");
  Merger merger;
  for (std::string_view record; program.input.next_record(record);) {
    merger.take(record);
  }
  print(program.output, merger.finish());
}

void solve(Program& program) {
  Searcher searcher(program);
  if (program.option("--merge")) return merge(program);
  const auto shard_text = program.option("--shard");
  const Shard shard = shard_text ? parse_shard(*shard_text) : Shard{};
  bool first = true;
  for (std::string_view record; program.input.next_record(record); first = false) {
    const int size = parse_size(only_item(record, "one number of cards"));
    if (size > 10) program.output.flush();  // Earlier answers should not wait for a long search.
    if (!shard_text) {
      print(program.output, searcher.whole(size));
    } else if (first) {
      const Record part = searcher.part(size, shard);
      program.output << heading_of(shard, size) << '\n';
      print(program.output, part);
    } else {
      throw InputError("a second n; expected only one with --shard");
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Manual manual{"conway_longest", kHelp, {"--merge"}, {"--threads", "--shard", "--bounds"}};
  return run_program(manual, argc, argv, solve);
}

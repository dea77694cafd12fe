#include "run/batch.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "compare/compare.hpp"
#include "error.hpp"
#include "report/escape.hpp"
#include "run/faults.hpp"
#include "run/protocol.hpp"

namespace judge {
namespace {

constexpr std::size_t kOutputKept = 2048;

// The running solution as a stream. Its limits are enforced for as long as it is being read, so
// the comparison keeps pace with it and the output needs no room in memory or on disk.
class Solution {
 public:
  Solution(const Options& options, const Descriptor& input)
      : room_(options.output_limit_bytes),
        process_(options.solution, input, pipe_.write_end, options.limits) {
    set_nonblocking(pipe_.read_end);
  }

  void copy_output_to(const std::string& path) {
    copies_.push_back({path, open_for_writing(path)});
  }

  // Returns 0 once the solution has ended and all its output has been read.
  std::size_t read(std::span<char> buffer) {
    std::size_t count = 0;
    // The judge holds the write end too, so only the solution's exit can end the stream.
    while (count == 0 && process_.running()) {
      PollSet poll_set;
      poll_set.add(pipe_.read_end);
      process_.watch(poll_set);
      poll_set.wait();
      process_.update(poll_set);
      if (poll_set.ready(pipe_.read_end)) count = read_available(pipe_.read_end, buffer);
    }
    if (count == 0 && !overflowed_) count = read_available(pipe_.read_end, buffer);
    if (static_cast<std::int64_t>(count) > room_) {
      count = static_cast<std::size_t>(room_);
      overflowed_ = true;
      process_.stop();
    }
    keep({buffer.data(), count});
    return count;
  }

  void read_to_end() {
    std::array<char, 1 << 16> buffer;
    while (read(buffer) != 0) {
    }
  }

  const Process& process() const { return process_; }
  bool overflowed() const { return overflowed_; }
  const std::string& output_start() const { return output_start_; }

 private:
  struct Copy {
    std::string path;
    Descriptor file;
  };

  void keep(std::string_view bytes) {
    room_ -= static_cast<std::int64_t>(bytes.size());
    output_start_ += bytes.substr(0, kOutputKept - output_start_.size());
    for (const Copy& copy : copies_) {
      write_all(copy.file.get(), bytes, copy.path);
    }
  }

  std::int64_t room_;
  bool overflowed_ = false;
  std::string output_start_;
  std::vector<Copy> copies_;
  Pipe pipe_;
  Process process_;
};

Ruling compare_with_answer(const Options& options, const Job& job, Solution& solution) {
  const Descriptor answer = open_test_file(job.answer);
  const auto difference = find_difference(
      options.comparison,
      [&](std::span<char> buffer) { return read_some(answer.get(), buffer, job.answer); },
      [&](std::span<char> buffer) { return solution.read(buffer); });
  return difference ? Ruling{Verdict::kWA, *difference} : Ruling{};
}

std::optional<Ruling> own_fault(const Options& options, const Solution& solution) {
  const Outcome& outcome = solution.process().outcome();
  if (auto fault = limit_fault(outcome, options.limits)) return fault;
  if (solution.overflowed()) {
    const double limit = static_cast<double>(options.output_limit_bytes) / (1 << 20);
    return Ruling{Verdict::kOLE, "printed more than " + decimal(limit) + " MiB"};
  }
  return runtime_fault(outcome);
}

}  // namespace

Result run_batch_test(const Options& options, const Job& job) {
  Jury jury(options, job);
  Solution solution(options, open_test_file(job.input));
  if (!job.save_path.empty()) solution.copy_output_to(job.save_path);

  Ruling ruling{Verdict::kNA, "there is no answer file"};
  const bool has_answer = !job.answer.empty();
  try {
    if (has_answer && options.checker) solution.copy_output_to(jury.output_path());
    if (has_answer && !options.checker) ruling = compare_with_answer(options, job, solution);
    solution.read_to_end();
    if (const auto fault = own_fault(options, solution)) {
      ruling = *fault;
    } else if (has_answer && options.checker) {
      ruling = jury.run_checker();
    }
  } catch (const TestFileError& error) {
    solution.read_to_end();
    ruling = {Verdict::kJE, printable(error.what())};
  }

  Result result{ruling, solution.process().outcome()};
  if (ruling.verdict != Verdict::kAC) result.errors_start = solution.process().errors_start();
  if (ruling.verdict == Verdict::kNA || (ruling.verdict == Verdict::kWA && options.checker)) {
    result.output_start = solution.output_start();
  }
  return result;
}

}  // namespace judge

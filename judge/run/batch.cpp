#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <vector>

#include "compare/compare.hpp"
#include "run/faults.hpp"
#include "run/job.hpp"
#include "run/protocol.hpp"
#include "system/error.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::size_t kOutputKept = 8192;

// A running solution, whose output is read as a stream. `read` also enforces the limits, so the
// output can be compared as it arrives, without storing it in memory or on disk.
class Solution {
 public:
  Solution(const Setup& setup, const Command& command, const Descriptor& input)
      : limit_(setup.output_limit_bytes), process_(command, input, pipe_.write_end, setup.limits) {
    set_nonblocking(pipe_.read_end);
  }

  // Runs the solution to its end. From then on, `read` reads the file at `path` instead of standard
  // output. Returns false if that is not a readable regular file.
  bool take_output_from(const std::string& path) {
    output_path_ = path;
    read_to_end();
    // Refuse a symbolic link, which could point to the answer.
    if (struct stat status{}; lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
      return false;
    file_ = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file_) return false;
    room_ = limit_;
    output_start_.clear();
    return true;
  }

  void copy_output_to(const std::string& path) {
    copies_.push_back({path, open_for_writing(path)});
  }

  // Returns 0 once the solution has ended and all its output has been read.
  std::size_t read(std::span<char> buffer) {
    std::size_t count = 0;
    // The judge holds the write end too, so the pipe never reports end-of-file. The output ends
    // when the solution does.
    while (count == 0 && process_.running()) {
      PollSet poll_set;
      poll_set.add(pipe_.read_end);
      process_.watch(poll_set);
      poll_set.wait();
      process_.update(poll_set);
      if (poll_set.ready(pipe_.read_end)) count = read_available(pipe_.read_end, buffer);
      if (struct stat status{}; !output_path_.empty() &&
                                lstat(output_path_.c_str(), &status) == 0 &&
                                status.st_size > limit_) {
        overflowed_ = true;
        process_.stop();
      }
    }
    if (count == 0 && !overflowed_) count = read_available(file_ ? file_ : pipe_.read_end, buffer);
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

  std::int64_t limit_;
  std::int64_t room_ = limit_;
  std::string output_path_;
  Descriptor file_;
  bool overflowed_ = false;
  std::string output_start_;
  std::vector<Copy> copies_;
  Pipe pipe_;
  Process process_;
};

Ruling compare_with_answer(const Setup& setup, const Job& job, Solution& solution,
                           DiffContext& diff_context) {
  const Descriptor answer = open_test_file(job.answer);
  const auto difference = find_difference(
      setup.comparison,
      [&](std::span<char> buffer) { return read_some(answer.get(), buffer, job.answer); },
      [&](std::span<char> buffer) { return solution.read(buffer); }, &diff_context);
  return difference ? Ruling{Verdict::kWA, difference->description, {}, difference->advice}
                    : Ruling{};
}

// Returns MLE, TLE, OLE or RE, or nullopt if the solution ended normally within its limits.
std::optional<Ruling> solution_fault(const Setup& setup, const Solution& solution) {
  const Outcome& outcome = solution.process().outcome();
  if (auto fault = limit_fault(outcome, setup.limits)) return fault;
  if (solution.overflowed()) {
    const double limit = static_cast<double>(setup.output_limit_bytes) / (1 << 20);
    return Ruling{Verdict::kOLE, "printed more than " + decimal(limit) + " MiB"};
  }
  return runtime_fault(outcome);
}

IoActivity io_activity_of(const Setup& setup, const Solution& solution, const Descriptor& input,
                          WorkingFolder& folder) {
  const std::set<std::string> left = folder.files_left();
  const std::int64_t input_read =
      solution.process().outcome().relayed_input_read.value_or(position_in(input.get()));
  return {
      .input_read = input_read,
      .ignored_input = setup.folder.input_file.empty() && input_read == 0 && has_bytes(input.get()),
      .printed = !solution.output_start().empty(),
      .file_left = left.empty() ? "" : *left.begin(),
      .files_left = left.size()};
}

}  // namespace

Result run_batch_test(const Setup& setup, const Job& job, WorkingFolder& folder) {
  const Descriptor input =
      setup.input_as_arguments ? open_for_reading("/dev/null") : open_test_file(job.input);
  OutputValidator validator(setup.validator, job);
  Solution solution(setup, folder.prepare(job.input), input);
  const std::string& output_file = setup.folder.output_file;
  // A sandbox sends the output file on its standard output, or else what the solution printed.
  bool has_output = output_file.empty() || setup.solution.is_relayed ||
                    solution.take_output_from(folder.path_of(output_file));
  if (!job.save_path.empty()) solution.copy_output_to(job.save_path);

  Result result{{Verdict::kNA, "there is no answer file"}};
  Ruling& ruling = result.ruling;
  const bool checked = !job.answer.empty() && setup.validator.checker;
  bool matches_answer = false;
  try {
    if (checked) solution.copy_output_to(validator.output_path());
    if (!job.answer.empty() && !checked && has_output)
      ruling = compare_with_answer(setup, job, solution, result.diff_context);
    solution.read_to_end();
    has_output &= !solution.process().outcome().lacks_output_file;
    matches_answer = ruling.verdict == Verdict::kAC;
    if (const auto fault = solution_fault(setup, solution)) {
      UnfinishedOutput unfinished;
      if (has_output && ruling.verdict == Verdict::kWA)
        unfinished = {ruling.message, result.diff_context};
      result = {.ruling = *fault, .unfinished_output = unfinished};
    } else if (!has_output) {
      result = {{Verdict::kWA, "it did not write the file " + printable(output_file)}};
    } else if (checked) {
      ruling = validator.run_checker();
    }
  } catch (const TestFileError& error) {
    solution.read_to_end();
    ruling = {Verdict::kJE, printable(error.what())};
  }
  ruling = blame_memory(ruling, setup, solution.process());
  ruling = blame_sandbox(blame_full_disk(ruling, setup), solution.process());
  if (setup.details) result.feedback = validator.feedback();

  result.outcome = solution.process().outcome();
  if (setup.verbose || ruling.verdict != Verdict::kAC) result.errors = solution.process().errors();
  if (ruling.verdict != Verdict::kAC) {
    IoActivity& io_activity = result.io_activity = io_activity_of(setup, solution, input, folder);
    io_activity.printed_instead_of_file = io_activity.printed && !has_output;
    if (ruling.verdict == Verdict::kRE && io_activity.printed && has_output) {
      io_activity.output_was_right =
          checked ? validator.run_checker().verdict == Verdict::kAC : matches_answer;
    }
  }
  const bool rejected =
      checked && (ruling.verdict == Verdict::kWA || ruling.verdict == Verdict::kPC);
  if (setup.verbose || ruling.verdict != Verdict::kAC)
    result.output_start = solution.output_start();
  if (rejected) result.answer_start = read_start(job.answer, kOutputKept);
  return result;
}

}  // namespace judge

#include "run/protocol.hpp"

#include <array>
#include <cmath>
#include <filesystem>

#include "compare/number.hpp"
#include "run/faults.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::size_t kLongestMessage = 500;

Verdict verdict_of(Protocol protocol, int exit_code) {
  if (protocol == Protocol::kIcpc) {
    return exit_code == 42 ? Verdict::kAC : exit_code == 43 ? Verdict::kWA : Verdict::kJE;
  }
  if (exit_code == 0) return Verdict::kAC;
  // Wrong answer, presentation error, extra output and early end of output.
  const bool wrong = exit_code == 1 || exit_code == 2 || exit_code == 4 || exit_code == 8;
  return wrong ? Verdict::kWA : Verdict::kJE;
}

std::optional<double> leading_number(std::string_view text) {
  const Number number = read_number_general(text.substr(0, text.find(')')));
  return number.length != 0 ? std::optional(number.value) : std::nullopt;
}

// Returns PC if `message` starts with testlib's text for partial credit, and the exit code agrees.
// quitp exits with 7 and _pc(n) with n, so the exit code alone does not identify them.
std::optional<Ruling> partial_credit_at(int exit_code, std::string_view message) {
  constexpr std::string_view kPoints = "points ", kPartly = "partially correct (";
  if (message.starts_with(kPoints) && exit_code == 7) {
    const auto points = leading_number(message.substr(kPoints.size()));
    if (points || message.starts_with("points points_info="))
      return Ruling{Verdict::kPC, "", points};
  }
  if (message.starts_with(kPartly)) {
    const auto points = leading_number(message.substr(kPartly.size()));
    if (points && std::fmod(*points, 256) == exit_code) return Ruling{Verdict::kPC, "", points};
  }
  return std::nullopt;
}

// Searches standard error for a partial credit message, since a checker may print other text before
// it. Prefers the first message that starts a line. Failing that, takes the first message on the
// last line that has any. Returns nullopt if there is none.
std::optional<Ruling> partial_credit(int exit_code, std::string_view errors) {
  std::optional<Ruling> within_a_line;
  bool line_has_message = false;
  for (std::size_t at = 0; at < errors.size(); ++at) {
    const std::string_view rest = errors.substr(at);
    // Stop at a rejection, because the text after it may quote the solution's output.
    const bool rejects = rest.starts_with("wrong answer") || rest.starts_with("wrong output") ||
                         rest.starts_with("FAIL ");
    if (rejects && exit_code != 0 && exit_code != 7) break;
    const bool starts_line = at == 0 || errors[at - 1] == '\n';
    line_has_message &= !starts_line;
    if (auto found = partial_credit_at(exit_code, rest); found && !line_has_message) {
      if (starts_line) return found;
      within_a_line = found;
      line_has_message = true;
    }
  }
  return within_a_line;
}

// Returns the line that names an uncaught exception of Python, Java or Go, or nullopt. Such a crash
// exits with 1 or 2, which would otherwise mean WA in testlib's protocol.
std::optional<std::string_view> uncaught_exception(std::string_view errors) {
  if (errors.find("Traceback (most recent call last):\n") != std::string_view::npos) {
    errors = errors.substr(0, errors.find_last_not_of('\n') + 1);
    return errors.substr(errors.rfind('\n') + 1);
  }
  std::size_t start = errors.find("Exception in thread \"main\" ");
  if (errors.find("\ngoroutine ") != std::string_view::npos) start = errors.find("panic: ");
  if (start == std::string_view::npos) return std::nullopt;
  return errors.substr(start, errors.find('\n', start) - start);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string as_message(std::string_view text) {
  text = trimmed(text);
  const std::string_view shown = cut_at_character(text, kLongestMessage);
  return printable(shown) + (shown.size() < text.size() ? "..." : "");
}

std::string joined(std::string_view first, std::string_view second) {
  const std::string left = as_message(first), right = as_message(second);
  return left + (left.empty() || right.empty() ? "" : "; ") + right;
}

// Runs the process to its end, and returns the first 64 KiB that it wrote to `pipe`.
std::string start_of_output(Process& process, const Descriptor& pipe) {
  set_nonblocking(pipe);
  std::string text;
  std::array<char, 1 << 16> chunk;
  while (true) {
    text.append(chunk.data(), read_available(pipe, chunk));
    text.resize(std::min(text.size(), chunk.size()));
    if (!process.running()) return text;
    PollSet poll_set;
    poll_set.add(pipe);
    process.watch(poll_set);
    poll_set.wait();
    process.update(poll_set);
  }
}

// True if the first or last line starts with a number under 1. That is how a checker written for
// CMS or a similar system rejects an output, while it exits with 0.
bool gives_low_score(std::string_view printed) {
  printed = trimmed(printed);
  const auto is_low = [](std::string_view line) {
    return leading_number(trimmed(line)).value_or(1) < 1;
  };
  return is_low(printed) || is_low(printed.substr(printed.rfind('\n') + 1));
}

}  // namespace

Ruling OutputValidator::run_checker() {
  const bool icpc = setup_.protocol == Protocol::kIcpc;
  const Command command =
      with_arguments(*setup_.checker, {job_.input, output_path(), answer_or_empty_file()});
  const Pipe output;
  Process checker(command, open_for_reading(icpc ? output_path() : "/dev/null"), output.write_end,
                  {.wall_seconds = setup_.seconds});
  const std::string printed = start_of_output(checker, output.read_end);
  Ruling ruling = ruling_of("checker", checker, printed);
  if (ruling.verdict == Verdict::kAC && !icpc && gives_low_score(printed)) {
    return {Verdict::kJE,
            "the checker printed a score under 1 and exited with 0, but here the exit "
            "code is the verdict, and 1 rejects: " +
                ruling.message};
  }
  return ruling;
}

Command OutputValidator::interactor_command() {
  // Create the file, so that a checker finds it even if the interactor writes nothing.
  open_for_writing(output_path());
  std::vector<std::string> files = {job_.input, output_path()};
  if (!job_.answer.empty()) files.push_back(job_.answer);
  return with_arguments(*setup_.interactor, files);
}

Feedback OutputValidator::feedback() {
  constexpr std::size_t kLongestFile = 10000;
  Feedback files;
  for (std::size_t index = 0; index < files.size() && setup_.protocol == Protocol::kIcpc; ++index) {
    const std::string path = folder_.path_of("feedback/") + kFeedbackNames[index];
    files[index] = {std::filesystem::is_regular_file(path), read_start(path, kLongestFile)};
  }
  return files;
}

// Appends the protocol's file arguments to the command, followed by each --checker-arg.
Command OutputValidator::with_arguments(Command command, std::vector<std::string> testlib_files) {
  std::vector<std::string> files = std::move(testlib_files);
  if (setup_.protocol == Protocol::kIcpc) {
    // Use absolute paths, since the ICPC format lets a validator run in another directory.
    using std::filesystem::absolute;
    files = {absolute(job_.input), absolute(answer_or_empty_file()), folder_.path_of("feedback/")};
    std::filesystem::create_directory(files.back());
  }
  // Throw now if the answer is unreadable. Otherwise the checker might report that as a wrong
  // answer.
  if (!job_.answer.empty()) open_test_file(job_.answer);
  command.words.insert(command.words.end(), files.begin(), files.end());
  const std::vector<std::string>& extra = setup_.arguments;
  command.words.insert(command.words.end(), extra.begin(), extra.end());
  return command;
}

Ruling OutputValidator::ruling_of(const std::string& role, const Process& process,
                                  std::string_view printed) {
  const Outcome& outcome = process.outcome();
  const Verdict verdict =
      outcome.exit_code ? verdict_of(setup_.protocol, *outcome.exit_code) : Verdict::kJE;
  std::string message = joined(printed, process.errors());
  std::optional<double> points;
  if (setup_.protocol == Protocol::kTestlib && outcome.exit_code) {
    const std::string errors = process.errors();
    if (const auto exception = uncaught_exception(errors); exception && verdict == Verdict::kWA) {
      return {Verdict::kJE, "the " + role + " died of an exception: " + as_message(*exception)};
    }
    if (const auto partial = partial_credit(*outcome.exit_code, errors)) {
      const bool full = setup_.full_points && partial->points >= setup_.full_points;
      return {full ? Verdict::kAC : Verdict::kPC, message, partial->points};
    }
  }
  if (setup_.protocol == Protocol::kIcpc) {
    const std::string feedback = joined(
        read_start(folder_.path_of("feedback/judgemessage.txt"), 2 * kLongestMessage), printed);
    if (verdict != Verdict::kJE || !feedback.empty()) message = feedback;
    points = leading_number(read_start(folder_.path_of("feedback/score.txt"), 100));
    if (verdict == Verdict::kAC && points && points < setup_.full_points)
      return {Verdict::kPC, message, points};
  }
  if (verdict == Verdict::kWA && message.empty()) message = "the " + role + " rejected the output";
  if (verdict != Verdict::kJE) return {verdict, message, points};

  const std::string cause = outcome.stopped_by_judge
                                ? " took more than " + decimal(setup_.seconds) + " s"
                                : " ended with " + describe_end(outcome);
  return {verdict, "the " + role + cause + (message.empty() ? "" : ": " + message)};
}

std::string OutputValidator::answer_or_empty_file() const {
  return job_.answer.empty() ? "/dev/null" : job_.answer;
}

}  // namespace judge

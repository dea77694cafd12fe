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

// testlib's quitp exits with 7 and its _pc(n) with n, so only the message tells them from the rest.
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

// A checker may print anything before its message. So a message at the start of a line comes first,
// and then one in the middle of the latest line that has any.
std::optional<Ruling> partial_credit(int exit_code, std::string_view errors) {
  std::optional<Ruling> within_a_line;
  bool line_has_one = false;
  for (std::size_t at = 0; at < errors.size(); ++at) {
    const std::string_view rest = errors.substr(at);
    // What follows a rejection may quote the solution's output.
    const bool rejects = rest.starts_with("wrong answer") || rest.starts_with("wrong output") ||
                         rest.starts_with("FAIL ");
    if (rejects && exit_code != 0 && exit_code != 7) break;
    const bool starts_line = at == 0 || errors[at - 1] == '\n';
    line_has_one &= !starts_line;
    if (auto found = partial_credit_at(exit_code, rest); found && !line_has_one) {
      if (starts_line) return found;
      within_a_line = found;
      line_has_one = true;
    }
  }
  return within_a_line;
}

// Python, Java and Go exit with 1 or 2 on an uncaught exception, which testlib takes for a WA.
// Returns the line that names it.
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

// Runs the process to its end.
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

// CMS and some other systems take a checker's verdict from such a number, on its first or last
// line.
bool gives_low_score(std::string_view printed) {
  printed = trimmed(printed);
  const auto is_low = [](std::string_view line) {
    return leading_number(trimmed(line)).value_or(1) < 1;
  };
  return is_low(printed) || is_low(printed.substr(printed.rfind('\n') + 1));
}

}  // namespace

Ruling Jury::run_checker() {
  const bool icpc = setup_.protocol == Protocol::kIcpc;
  const Command command =
      complete(*setup_.checker, {job_.input, output_path(), answer_or_empty_file()});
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

Command Jury::interactor_command() {
  open_for_writing(output_path());  // So that a checker finds it, even if nothing is written.
  std::vector<std::string> files = {job_.input, output_path()};
  if (!job_.answer.empty()) files.push_back(job_.answer);
  return complete(*setup_.interactor, files);
}

Feedback Jury::feedback() {
  constexpr std::size_t kLongestFile = 10000;
  Feedback files;
  for (std::size_t index = 0; index < files.size() && setup_.protocol == Protocol::kIcpc; ++index) {
    const std::string path = folder_.path_of("feedback/") + kFeedbackNames[index];
    files[index] = {std::filesystem::is_regular_file(path), read_start(path, kLongestFile)};
  }
  return files;
}

Command Jury::complete(Command command, std::vector<std::string> testlib_files) {
  std::vector<std::string> files = std::move(testlib_files);
  if (setup_.protocol == Protocol::kIcpc) {
    // In full, since the format lets a validator run in a folder of its own.
    using std::filesystem::absolute;
    files = {absolute(job_.input), absolute(answer_or_empty_file()), folder_.path_of("feedback/")};
    std::filesystem::create_directory(files.back());
  }
  // Otherwise a checker would call a test file that it cannot read a wrong answer.
  if (!job_.answer.empty()) open_test_file(job_.answer);
  command.words.insert(command.words.end(), files.begin(), files.end());
  const std::vector<std::string>& extra = setup_.arguments;
  command.words.insert(command.words.end(), extra.begin(), extra.end());
  return command;
}

Ruling Jury::ruling_of(const std::string& role, const Process& process, std::string_view printed) {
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

std::string Jury::answer_or_empty_file() const {
  return job_.answer.empty() ? "/dev/null" : job_.answer;
}

}  // namespace judge

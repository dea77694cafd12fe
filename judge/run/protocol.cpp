#include "run/protocol.hpp"

#include <filesystem>

#include "compare/scan.hpp"
#include "report/escape.hpp"
#include "run/faults.hpp"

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

std::string as_message(std::string_view text) {
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  const std::string_view shown = cut_at_character(text, kLongestMessage);
  return printable(shown) + (shown.size() < text.size() ? "..." : "");
}

}  // namespace

Ruling Jury::run_checker() {
  const bool icpc = options_.protocol == Protocol::kIcpc;
  const Command command =
      complete(*options_.checker, {job_.input, output_path(), answer_or_empty_file()});
  Process checker(command, open_for_reading(icpc ? output_path() : "/dev/null"),
                  open_for_writing("/dev/null"), {.wall_seconds = options_.checker_seconds});
  checker.run_to_end();
  return ruling_of("checker", checker);
}

Command Jury::interactor_command() {
  open_for_writing(output_path());  // So that a checker finds it, even if nothing is written.
  std::vector<std::string> files = {job_.input, output_path()};
  if (!job_.answer.empty()) files.push_back(job_.answer);
  return complete(*options_.interactor, files);
}

Command Jury::complete(Command command, std::vector<std::string> testlib_files) {
  std::vector<std::string> files = std::move(testlib_files);
  if (options_.protocol == Protocol::kIcpc) {
    files = {job_.input, answer_or_empty_file(), folder_.path_of("feedback/")};
    std::filesystem::create_directory(files.back());
  }
  // Otherwise a checker would call a test file that it cannot read a wrong answer.
  if (!job_.answer.empty()) open_test_file(job_.answer);
  command.words.insert(command.words.end(), files.begin(), files.end());
  const std::vector<std::string>& extra = options_.checker_arguments;
  command.words.insert(command.words.end(), extra.begin(), extra.end());
  return command;
}

Ruling Jury::ruling_of(const std::string& role, const Process& process) {
  const Outcome& outcome = process.outcome();
  const Verdict verdict =
      outcome.exit_code ? verdict_of(options_.protocol, *outcome.exit_code) : Verdict::kJE;
  std::string message = as_message(process.errors_start());
  if (options_.protocol == Protocol::kIcpc) {
    const std::string feedback =
        as_message(read_start(folder_.path_of("feedback/judgemessage.txt"), 2 * kLongestMessage));
    if (verdict != Verdict::kJE || !feedback.empty()) message = feedback;
  }
  if (verdict == Verdict::kWA && message.empty()) message = "the " + role + " rejected the output";
  if (verdict != Verdict::kJE) return {verdict, message};

  const std::string cause = outcome.stopped_by_judge
                                ? " took more than " + decimal(options_.checker_seconds) + " s"
                                : " ended with " + describe_end(outcome);
  return {verdict, "the " + role + cause + (message.empty() ? "" : ": " + message)};
}

std::string Jury::answer_or_empty_file() const {
  return job_.answer.empty() ? "/dev/null" : job_.answer;
}

}  // namespace judge

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>

#include "compare/compare.hpp"
#include "destinations.hpp"
#include "options.hpp"
#include "run_tests.hpp"
#include "system/file.hpp"
#include "system/relay.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

// If standard input, output or error were closed, the next file opened would get its descriptor.
void fill_closed_standard_streams() {
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    // Opened for the wrong direction, so that using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print(const std::string& text) {
  write_all(STDOUT_FILENO, text, "the output");
}

int diff_files(const Options& options) {
  const std::string& answer_path = options.paths[0];
  const std::string& output_path = options.paths[1];
  const Descriptor answer = open_for_reading(answer_path);
  const Descriptor output_file = output_path == "-" ? Descriptor() : open_for_reading(output_path);
  const int output = output_file ? output_file.get() : STDIN_FILENO;
  const auto difference = find_difference(
      options.setup.comparison,
      [&](std::span<char> buffer) { return read_some(answer.get(), buffer, answer_path); },
      [&](std::span<char> buffer) { return read_some(output, buffer, output_path); });
  if (difference) print("WA " + difference->text() + "\n");
  return difference ? 1 : 0;
}

int list_tests(const Options& options) {
  const Discovery found = find_tests(options.paths);
  std::string text;
  for (const auto& [name, input, answer] : found.tests) {
    for (const std::string& field : {name, input, answer}) {
      text.append(field).push_back('\0');
    }
  }
  print(text);
  for (const std::string& warning : found.warnings) {
    warn(warning);
  }
  return 0;
}

// An internal command for the scripts: `judge report SUFFIX PATH TESTS... -- FILES...` fails unless
// a run that reads TESTS and FILES may save its report at PATH.
int check_report(const Options& options) {
  Options run;
  std::vector<std::string>& used = run.setup.solution.words;
  used.assign(options.paths.begin() + 2, options.paths.end());
  const auto dashes = std::find(used.begin(), used.end(), "--");
  const std::vector<Test> tests = find_tests({used.begin(), dashes}).tests;
  check_report_path(options.paths[1], options.paths[0], run, tests);
  return 0;
}

int run_action(const Options& options) {
  if (options.action == Action::kRun) return run_tests(options);
  if (options.action == Action::kDiff) return diff_files(options);
  if (options.action == Action::kList) return list_tests(options);
  if (options.action == Action::kReport) return check_report(options);
  if (options.action == Action::kRelay) return run_and_relay_end(options.paths);
  print(options.action == Action::kHelp ? help_text()
                                        : "judge (cardjudge) " CARDJUDGE_VERSION "\n");
  return 0;
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  judge::fill_closed_standard_streams();
  try {
    return judge::run_action(judge::parse_options(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
    return 2;
  }
}

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <string>

#include "compare/compare.hpp"
#include "options.hpp"
#include "report/escape.hpp"
#include "run/run.hpp"
#include "system/file.hpp"

namespace judge {
namespace {

// If one of the three were closed, the next file opened would take its place.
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
      options.comparison,
      [&](std::span<char> buffer) { return read_some(answer.get(), buffer, answer_path); },
      [&](std::span<char> buffer) { return read_some(output, buffer, output_path); });
  if (difference) print("WA " + *difference + "\n");
  return difference ? 1 : 0;
}

int act(const Options& options) {
  if (options.action == Action::kRun) return run_tests(options);
  if (options.action == Action::kDiff) return diff_files(options);
  print(options.action == Action::kHelp ? kHelp : "judge (cardjudge) " CARDJUDGE_VERSION "\n");
  return 0;
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  judge::fill_closed_standard_streams();
  try {
    return judge::act(judge::parse_options(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
    return 2;
  }
}

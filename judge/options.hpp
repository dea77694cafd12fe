// Parses the command line.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "run/setup.hpp"

namespace judge {

enum class Action { kRun, kDiff, kList, kReport, kRelay, kHelp, kVersion };

struct Options {
  Action action = Action::kHelp;
  std::vector<std::string> paths;  // The positional arguments, such as TESTS.
  Setup setup;
  int jobs = 1;
  bool fail_fast = false;
  bool quiet = false;
  bool explains = true;
  bool guards_tests = true;
  std::size_t columns = 0;
  std::string save_folder;  // Empty without --save-output.
  // Empty without --json.
  std::string json_path;
  std::string name_prefix;
};

std::string help_text();

// Throws Error if the arguments are invalid or name a command that does not exist.
Options parse_options(int argc, char** argv);

}  // namespace judge

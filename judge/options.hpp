// The command line.
#pragma once

#include <string>
#include <vector>

#include "run/setup.hpp"

namespace judge {

enum class Action { kRun, kDiff, kList, kReport, kRelay, kHelp, kVersion };

struct Options {
  Action action = Action::kHelp;
  std::vector<std::string> paths;  // The words that are no options, such as TESTS.
  Setup setup;
  int jobs = 1;
  bool fail_fast = false;
  bool quiet = false;
  bool explains = true;
  bool guards_tests = true;
  std::string save_folder;  // Empty if not asked for, like json_path.
  std::string json_path;
  std::string name_prefix;
};

std::string help_text();

// Throws Error for a wrong call or a command that does not exist.
Options parse_options(int argc, char** argv);

}  // namespace judge

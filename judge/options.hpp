// The command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/compare.hpp"
#include "system/command.hpp"
#include "system/process.hpp"

namespace judge {

enum class Action { kRun, kDiff, kHelp, kVersion };
enum class Protocol { kTestlib, kIcpc };

struct Options {
  Action action = Action::kHelp;
  std::vector<std::string> paths;  // TESTS for run; ANSWER and OUTPUT for diff.
  Command solution;

  Limits limits;
  std::int64_t output_limit_bytes = 0;
  int jobs = 1;
  bool fail_fast = false;

  Comparison comparison;
  std::optional<Command> checker;
  std::optional<Command> interactor;
  std::vector<std::string> checker_arguments;
  Protocol protocol = Protocol::kTestlib;
  double checker_seconds = 60;

  bool quiet = false;
  std::string save_folder;  // Empty if not asked for, like json_path.
  std::string json_path;
};

extern const char* const kHelp;

// Throws Error for a wrong call or a command that does not exist.
Options parse_options(int argc, char** argv);

}  // namespace judge

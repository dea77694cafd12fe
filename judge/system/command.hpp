// Finding and starting programs, with no shell.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "system/platform.hpp"

namespace judge {

struct Command {
  std::string path;                // The program, already looked up in PATH.
  std::vector<std::string> words;  // Its argv, including argv[0].
  std::string folder = {};         // Its working directory. Empty to inherit the judge's.
  bool is_relayed = false;         // True if it is a sandbox; see relay.hpp.
};

// Looks the first word up in PATH, unless it has a slash. Throws Error if it is not an executable.
Command find_command(std::vector<std::string> words);

// Splits as a shell would, but refuses command substitution and unset variables.
std::vector<std::string> split_words(const std::string& text);

struct Streams {
  int input;
  int output;
  int errors;
  int relay = -1;
};

// Starts the command as the leader of a new process group. Throws StartError if it cannot be run.
pid_t spawn(const Command& command, Streams streams, const Limits& limits = {});

}  // namespace judge

// The folder in which one test's solution runs: the judge's own, or a new one that goes with it.
#pragma once

#include <string>

#include "run/setup.hpp"
#include "system/file.hpp"

namespace judge {

class WorkingFolder {
 public:
  WorkingFolder(const Setup& setup, const std::string& input);

  // The solution's command, made to run here.
  const Command& command() const { return command_; }

  std::string path_of(const std::string& name) const { return command_.folder + name; }

 private:
  void move_in(const Setup& setup, const std::string& input);

  TemporaryFolder folder_;
  Command command_;
};

}  // namespace judge

// The folder in which a job slot runs its solutions: the judge's own, or a private one.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "run/setup.hpp"
#include "system/file.hpp"

namespace judge {

class WorkingFolder {
 public:
  explicit WorkingFolder(const Setup& setup) : setup_(setup) {}

  // Makes it ready for one test, and returns the solution's command, made to run there. A private
  // folder that the last test left as it was is used again, since making one takes long.
  Command prepare(const std::string& input);

  std::string path_of(const std::string& name) { return folder_ ? folder_->path_of(name) : name; }

  // What the solution has added to a private folder, but for its output file.
  std::set<std::string> files_left();

 private:
  void fill(const std::string& input);

  const Setup& setup_;
  std::optional<TemporaryFolder> folder_;
  std::set<std::string> given_;  // The names that it held when the test began.
  std::optional<Command> command_;
};

}  // namespace judge

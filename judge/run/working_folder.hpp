// The directory in which a worker runs the solution: the judge's current directory, or with
// --fresh-dir a private temporary directory.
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

  // Prepares the directory for one test, and returns the command that runs the solution there. A
  // private directory is reused if the previous test left it empty, since creating a directory is
  // slow.
  Command prepare(const std::string& input);

  std::string path_of(const std::string& name) { return folder_ ? folder_->path_of(name) : name; }

  // Returns the names of the files that the solution created in a private directory, except its
  // output file.
  std::set<std::string> files_left();

 private:
  void fill(const std::string& input);

  const Setup& setup_;
  std::optional<TemporaryFolder> folder_;
  std::set<std::string> initial_names_;  // The names in the directory when the test began.
  std::optional<Command> command_;
};

}  // namespace judge

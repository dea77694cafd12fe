// Notices tests that change during a run, so that such a test gets JE and its earlier content is
// not lost. The files are copied before the run. The judge cannot tell who changed a file.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "discovery/discovery.hpp"
#include "system/file.hpp"

namespace judge {

class TestGuard {
 public:
  // Copies the test files. The caller must later call `restore` or `keep_earlier_content`, which
  // also delete the copies.
  explicit TestGuard(const std::vector<Test>& tests);

  // Returns the path of the test's input or answer if that file has changed, and otherwise an empty
  // string.
  std::string changed_file_of(const Test& test) const;

  // Returns the paths of all the changed files, in sorted order.
  std::vector<std::string> changed_files() const;

  // Restores each changed file that has a copy, and returns a warning for each changed file.
  std::vector<std::string> restore() const;

  // Leaves the changed files as they are, and saves their copies in a new temporary folder. Returns
  // a warning for each changed file.
  std::vector<std::string> keep_earlier_content() const;

 private:
  struct Copy {
    std::string target;  // The file's path, or its target if it is a symbolic link.
    off_t start;         // The offset in `store_`.
    off_t size;
  };

  void copy_files(const std::vector<Test>& tests);
  void copy_file(const std::string& path);
  void write_copy(const Copy& copy, const std::string& path) const;
  std::string restore_file(const std::string& path, const Copy& copy) const;

  // Calls `rescue` for each changed file that has a copy, and then deletes the copies. `rescue`
  // returns the end of the warning about its file.
  using Rescue = std::function<std::string(const std::string& path, const Copy& copy)>;
  std::vector<std::string> rescue_changed_files(const Rescue& rescue) const;

  // Each input's and answer's stamp before the run, by path.
  std::unordered_map<std::string, Stamp> stamps_;
  std::unordered_map<std::string, Copy> copies_;
  // One temporary file holds all the copies, which is much faster than a file for each.
  std::string store_path_;
  Descriptor store_;
  off_t store_size_ = 0;
};

}  // namespace judge

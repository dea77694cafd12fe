// Protects the tests from a solution that writes over them, by a relative or an absolute path.
// The files are copied before the run and restored after it, and a test whose file has changed
// gets JE.
#pragma once

#include <sys/types.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "discovery/discovery.hpp"
#include "system/file.hpp"

namespace judge {

class TestGuard {
 public:
  // Copies the test files. The caller must call `restore` later, which also deletes the copies.
  explicit TestGuard(const std::vector<Test>& tests);

  // Returns the path of the test's input or answer if that file has changed, and otherwise an empty
  // string.
  std::string changed_file_of(const Test& test) const;

  // Restores each changed file that has a copy, and returns a warning for each changed file.
  std::vector<std::string> restore() const;

 private:
  struct Copy {
    std::string target;  // The file's path, or its target if it is a symbolic link.
    off_t start;         // The offset in `store_`.
    off_t size;
  };

  void copy_files(const std::vector<Test>& tests);
  void copy_file(const std::string& path);
  std::string restore_file(const std::string& path, const Copy& copy) const;

  // Each input's and answer's stamp before the run, by path.
  std::unordered_map<std::string, Stamp> stamps_;
  std::unordered_map<std::string, Copy> copies_;
  // One temporary file holds all the copies, which is much faster than a file for each.
  std::string store_path_;
  Descriptor store_;
  off_t store_size_ = 0;
};

}  // namespace judge

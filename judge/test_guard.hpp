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
  // Makes the copies. The caller must see to it that `restore` is called, which removes them.
  explicit TestGuard(const std::vector<Test>& tests);

  // Returns the test's input or answer if that file has changed, and otherwise an empty string.
  std::string changed_file_of(const Test& test) const;

  // Puts back each file that has changed, and returns a line for the user about each.
  std::vector<std::string> restore() const;

 private:
  struct Copy {
    std::string target;  // The file itself, or where it leads if it is a symbolic link.
    off_t start;         // In the store.
    off_t size;
  };

  void copy_files(const std::vector<Test>& tests);
  void copy_file(const std::string& path);
  std::string restore_file(const std::string& path, const Copy& copy) const;

  std::unordered_map<std::string, Stamp> stamps_;  // By the path of each input and answer.
  std::unordered_map<std::string, Copy> copies_;
  // One temporary file holds all the copies, which is much faster than a file for each.
  std::string store_path_;
  Descriptor store_;
  off_t store_size_ = 0;
};

}  // namespace judge

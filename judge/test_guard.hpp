// A solution that runs in the caller's folder can write over the tests there. So they are copied
// aside before the run and put back after it, and a test whose file has changed gets no verdict.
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
  explicit TestGuard(const std::vector<Test>& tests);

  // The test's input or answer, if that is no longer as it was. Otherwise empty.
  std::string changed_file_of(const Test& test) const;

  bool holds_copies() const { return !copies_.empty(); }

  // Returns a line for each file that had changed.
  std::vector<std::string> put_back() const;

 private:
  struct Copy {
    std::string path;
    off_t start;  // In store_.
    off_t size;
  };

  void copy_aside(const std::string& path);
  std::string put_back(const Copy& copy) const;

  std::unordered_map<std::string, Stamp> stamps_;
  std::vector<Copy> copies_;
  Descriptor
      store_;  // One file with no name holds all the copies, which is quick and leaves nothing.
};

}  // namespace judge

// Finds tests and their answers, by their names.
#pragma once

#include <string>
#include <vector>

namespace judge {

// In a folder with this file, NAME.output is a saved output and no answer.
constexpr const char* kSavedOutputsMark = ".saved-outputs";

struct Test {
  std::string name;
  std::string input;
  std::string answer;  // Empty if there is none.
};

struct Discovery {
  std::vector<Test> tests;  // In natural order.
  std::vector<std::string> warnings;
};

// Each path is an input file or a folder. Throws Error if one is missing or cannot be listed.
Discovery find_tests(const std::vector<std::string>& paths);

// For the paths that are files: all the tests with answers that lie directly in their folders.
std::vector<Test> tests_beside(const std::vector<std::string>& paths);

}  // namespace judge

// Finds the tests' input files, and pairs them with answer files by name.
#pragma once

#include <string>
#include <vector>

namespace judge {

// In a directory that has this marker file, NAME.output is a saved output and not an answer.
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

// Each path is an input file or a directory to search. Throws Error if a path is missing, is a zip
// or cannot be listed, or if an input has two conflicting answers.
Discovery find_tests(const std::vector<std::string>& paths);

// Returns the tests that have an answer and are in the same directory as a file in `paths`.
// Directories in `paths` are ignored, and subdirectories are not searched.
std::vector<Test> tests_beside(const std::vector<std::string>& paths);

}  // namespace judge

// Finds tests in the ICPC, Polygon and HackerRank layouts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Test {
  std::string name;
  std::string input;
  std::string answer;  // Empty if there is none.
};

struct Discovery {
  std::vector<Test> tests;                  // In natural order.
  std::vector<std::string> unused_answers;  // Likely signs of a lost or misnamed input.
};

// Each path is an input file or a folder. Throws Error if one is missing or cannot be listed.
Discovery find_tests(const std::vector<std::string>& paths);

// Orders runs of digits by their value, so that 2 comes before 10.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace judge

// The order in which tests are judged, and the names that the text report shows for them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "discovery/discovery.hpp"

namespace judge {

struct ListedTest {
  const Test* test;
  std::size_t index;  // The test's index in natural order, which the JSON report uses.
  // The name to show. An absolute path is shortened to start at the last directory that all tests
  // share: /home/me/t/1 and /home/me/t/2 become t/1 and t/2.
  std::string short_name;
  bool is_sample;
  std::string shown_input = {};  // Where a person finds the input. Empty for a temporary file.
};

// Returns the tests in judging order. Samples come first, since they are small and the statement
// explains them.
std::vector<ListedTest> listing_of(const std::vector<Test>& tests);

// True if the failure of `first` is a better one to explain than that of `second`. A sample is
// best, since the statement explains it. Otherwise the smaller input is better.
bool is_better_to_explain(const ListedTest& first, const ListedTest& second);

}  // namespace judge

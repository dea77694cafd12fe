// The order in which tests are judged, and the names by which a person is told of them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "discovery/discovery.hpp"

namespace judge {

struct ListedTest {
  const Test* test;
  std::size_t index;       // In natural order, which the JSON keeps.
  std::string short_name;  // An absolute name starts at the last folder that all tests share.
  bool is_sample;
};

// Samples first, since they are small and the statement explains them.
std::vector<ListedTest> listing_of(const std::vector<Test>& tests);

}  // namespace judge

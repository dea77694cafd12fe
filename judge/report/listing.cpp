#include "report/listing.hpp"

#include <strings.h>

#include <algorithm>
#include <string_view>

#include "discovery/names.hpp"
#include "system/file.hpp"

namespace judge {
namespace {

// Returns the longest directory prefix that all the tests' names share.
std::string_view common_folder(const std::vector<Test>& tests) {
  std::string_view folder = folder_of(tests[0].name);
  for (const Test& test : tests) {
    while (!test.name.starts_with(folder)) {
      folder = folder_of(folder.substr(0, folder.size() - 1));
    }
  }
  return folder;
}

// True if any path component of `name`, from index `start` on, begins with "sample" in any case.
bool is_sample(const std::string& name, std::size_t start) {
  constexpr std::string_view kWord = "sample";
  for (std::size_t at = start; at < name.size(); ++at) {
    const bool begins_part = at == start || name[at - 1] == '/';
    if (begins_part && strncasecmp(&name[at], kWord.data(), kWord.size()) == 0) return true;
  }
  return false;
}

}  // namespace

std::vector<ListedTest> listing_of(const std::vector<Test>& tests) {
  const std::string_view shared = common_folder(tests);
  const std::size_t needless =
      shared.starts_with('/') ? folder_of(shared.substr(0, shared.size() - 1)).size() : 0;
  std::vector<ListedTest> listing;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const std::string& name = tests[index].name;
    listing.push_back(
        {&tests[index], index, name.substr(needless), is_sample(name, shared.size())});
  }
  std::stable_partition(listing.begin(), listing.end(),
                        [](const ListedTest& listed) { return listed.is_sample; });
  return listing;
}

bool is_better_to_explain(const ListedTest& first, const ListedTest& second) {
  if (first.is_sample != second.is_sample) return first.is_sample;
  return stamp_of(first.test->input).size < stamp_of(second.test->input).size;
}

}  // namespace judge

#include "discovery.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <unordered_set>

#include "error.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDigits = "0123456789";

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// The N of inputN.txt.
std::optional<std::string> hackerrank_number(std::string_view name) {
  if (!name.starts_with("input") || !name.ends_with(".txt")) return std::nullopt;
  const std::string_view number = name.substr(5, name.size() - 9);
  return is_number(number) ? std::optional(std::string(number)) : std::nullopt;
}

class Finder {
 public:
  void add(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Error("cannot read " + path + ": " + error.message());
    if (fs::is_directory(status)) {
      walk(path);
    } else {
      named_.push_back(path);
    }
  }

  Discovery finish() {
    // Links go last, so that a folder which can be reached both ways keeps its real name.
    while (!linked_folders_.empty()) {
      walk(linked_folders_.extract(linked_folders_.begin()).value());
    }
    std::vector<Test> tests;
    for (const std::string& path : listed_) {
      const std::string_view name = file_name(path);
      if (name.ends_with(".in") || hackerrank_number(name) || is_number(name) ||
          listed_.contains(path + ".a")) {
        tests.push_back(make_test(path));
      }
    }
    for (const std::string& path : named_) {
      tests.push_back(make_test(path));
    }

    std::unordered_set<std::string> answers;
    for (const Test& test : tests) {
      answers.insert(test.answer);
    }
    // A shell's tests/* names the answers too.
    std::erase_if(tests, [&](const Test& test) { return answers.contains(test.input); });
    std::sort(tests.begin(), tests.end(), [](const Test& left, const Test& right) {
      return left.name != right.name ? natural_less(left.name, right.name)
                                     : left.input < right.input;
    });
    const auto same = [](const Test& left, const Test& right) { return left.input == right.input; };
    tests.erase(std::unique(tests.begin(), tests.end(), same), tests.end());

    std::vector<std::string> unused;
    std::copy_if(
        listed_.begin(), listed_.end(), std::back_inserter(unused),
        [&](const std::string& path) { return path.ends_with(".ans") && !answers.contains(path); });
    std::sort(unused.begin(), unused.end(), natural_less);
    return {std::move(tests), std::move(unused)};
  }

 private:
  void walk(const fs::path& folder) {
    std::error_code error;
    const fs::path real_folder = fs::canonical(folder, error);
    if (!error && !visited_.insert(real_folder).second) return;
    for (fs::directory_iterator entries(folder, error), end; entries != end;
         entries.increment(error)) {
      const fs::directory_entry& entry = *entries;
      std::error_code broken_link;
      if (!entry.is_directory(broken_link)) {
        // macOS leaves a ._NAME beside each file that it archives.
        if (!file_name(entry.path().native()).starts_with("._")) listed_.insert(entry.path());
      } else if (!entry.is_symlink()) {
        walk(entry.path());
      } else if (!is_inside(real_folder, fs::canonical(entry.path()))) {
        linked_folders_.insert(entry.path());
      }
    }
    if (error) throw Error("cannot list " + folder.string() + ": " + error.message());
  }

  static bool is_inside(const fs::path& inner, const fs::path& outer) {
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first ==
           outer.end();
  }

  // A broken link exists too: it must fail as an answer, not pass for the lack of one.
  bool exists(const std::string& path) const {
    std::error_code error;
    return listed_.contains(path) || fs::exists(fs::symlink_status(path, error));
  }

  Test make_test(const std::string& input) const {
    std::string name = input;
    std::vector<std::string> answers;
    if (input.ends_with(".in")) {
      name.resize(name.size() - 3);
      answers = {name + ".ans", name + ".out"};
    } else if (const auto number = hackerrank_number(file_name(input))) {
      const std::string folder = input.substr(0, input.rfind('/') + 1);
      const std::string output = "output" + *number + ".txt";
      answers = {folder + output,
                 fs::path(folder + "../output/" + output).lexically_normal().string()};
    }
    answers.push_back(input + ".a");
    const auto found = std::find_if(answers.begin(), answers.end(),
                                    [this](const std::string& path) { return exists(path); });
    return {name, input, found != answers.end() ? *found : ""};
  }

  std::vector<std::string> named_;
  std::unordered_set<std::string> listed_;
  std::set<fs::path> visited_;
  std::set<fs::path> linked_folders_;
};

// Removes the leading digits of `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

}  // namespace

Discovery find_tests(const std::vector<std::string>& paths) {
  Finder finder;
  for (const std::string& path : paths) {
    finder.add(path);
  }
  return finder.finish();
}

bool natural_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;  // For names that differ in leading zeros alone.
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view first = take_number(left);
      const std::string_view second = take_number(right);
      if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

}  // namespace judge

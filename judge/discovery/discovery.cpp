#include "discovery/discovery.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "discovery/names.hpp"
#include "system/error.hpp"
#include "system/file.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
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

bool have_same_bytes(const std::string& first, const std::string& second) {
  std::ifstream left(first), right(second);
  return std::equal(std::istreambuf_iterator<char>(left), {}, std::istreambuf_iterator<char>(right),
                    {});
}

bool is_program(const std::string& path) {
  const std::string start = read_start(path, 4);
  return start == "\177ELF" || start == "\xCF\xFA\xED\xFE" ||
         start.starts_with("#!");  // Or Mach-O.
}

// Not a source or a program, as sol.cpp and a.out are.
bool looks_like_data(const std::string& path) {
  const std::string ending = lower_case(fs::path(path).extension().native());
  if (ending.empty() || ending == ".out") return !is_program(path);
  return ending == ".txt" || ending == ".dat" || is_number(ending.substr(1)) ||
         !Name(ending).words.empty();
}

// Such as test3.txt, or any file of data in a folder named tests.
bool is_named_like_a_test(const std::string& path) {
  const std::string name = lower_case(file_name(path));
  const std::string folder = lower_case(fs::path(path).parent_path().filename().native());
  if (name.starts_with('.') || name.starts_with("readme")) return false;
  constexpr std::array kStarts = {"test", "sample", "example", "case", "secret"};
  return std::any_of(kStarts.begin(), kStarts.end(), [&](std::string_view start) {
    return name.starts_with(start) || folder.starts_with(start);
  });
}

std::string listed(std::vector<std::string> paths) {
  constexpr std::size_t kMostNamed = 10;
  std::sort(paths.begin(), paths.end(), natural_less);
  std::string text;
  for (std::size_t index = 0; index < std::min(paths.size(), kMostNamed); ++index) {
    text += (index == 0 ? "" : ", ") + paths[index];
  }
  if (paths.size() > kMostNamed)
    text += " or " + std::to_string(paths.size() - kMostNamed) + " more";
  return text;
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
      if (lower_case(path).ends_with(".a")) polygon_inputs_.insert(path.substr(0, path.size() - 2));
    }
    for (const std::string& path : listed_) {
      const std::string name = lower_case(file_name(path));
      const bool is_input = name.ends_with(".in") || hackerrank_number(name) || is_number(name) ||
                            polygon_inputs_.contains(path);
      if (!is_input && !Name(path).has_input_word()) continue;
      Test test = make_test(path);
      if (is_input || !test.answer.empty()) tests.push_back(std::move(test));
    }
    for (const std::string& path : named_) {
      tests.push_back(make_test(path));
      if (tests.back().answer.empty() && lower_case(path).ends_with(".zip")) {
        throw Error(path +
                    " is a zip, which the judge does not open; unpack it, or use cardjudge run");
      }
    }
    for (const Test& test : tests) {
      answers_.insert(test.answer);
    }
    // A shell's tests/* names the answers too.
    std::erase_if(tests, [&](const Test& test) { return answers_.contains(test.input); });
    std::sort(tests.begin(), tests.end(), [](const Test& left, const Test& right) {
      return left.name != right.name ? natural_less(left.name, right.name)
                                     : left.input < right.input;
    });
    const auto same = [](const Test& left, const Test& right) { return left.input == right.input; };
    tests.erase(std::unique(tests.begin(), tests.end(), same), tests.end());
    return {tests, warnings(tests)};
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

  // The files of the same shape, also in a folder beside the input's that was not asked for.
  const std::vector<std::string>& relatives(const std::string& input) {
    const fs::path folder = fs::path(input).parent_path();
    if (indexed_.insert(folder).second) {
      std::set<fs::path> folders = {folder};
      if (const Name name(folder.filename().native()); name.has_input_word()) {
        for (const fs::path& other : entries_of(folder.parent_path())) {
          if (name.is_answered_by(Name(other.filename().native()))) folders.insert(other);
        }
      }
      for (const fs::path& each : folders) {
        const bool holds_saved_outputs = exists(each / kSavedOutputsMark);
        for (const fs::path& path : entries_of(each)) {
          if (holds_saved_outputs && path.extension() == ".output") continue;
          by_shape_[Name(path.native()).shape].push_back(path);
        }
      }
    }
    return by_shape_[Name((folder / file_name(input)).native()).shape];
  }

  static std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code unreadable;
    for (const fs::path& path : fs::directory_iterator(folder / ".", unreadable)) {
      paths.push_back(folder / path.filename());
    }
    return paths;
  }

  Test make_test(const std::string& input) {
    std::string name = input;
    std::vector<std::string> usual;
    if (lower_case(input).ends_with(".in")) {
      name.resize(name.size() - 3);
      usual = {name + ".ans", name + ".out"};
    } else if (const auto number = hackerrank_number(lower_case(file_name(input)))) {
      const std::string folder = input.substr(0, input.rfind('/') + 1);
      const std::string output = "output" + *number + ".txt";
      usual = {folder + output,
               fs::path(folder + "../output/" + output).lexically_normal().string()};
    }
    usual.insert(usual.end(), {input + ".a", input + ".A"});
    const auto found =
        std::find_if(usual.begin(), usual.end(), [this](const auto& path) { return exists(path); });
    return {name, input, found != usual.end() ? *found : answer_by_words(input, usual)};
  }

  std::string answer_by_words(const std::string& input, const std::vector<std::string>& usual) {
    const Name name((fs::path(input).parent_path() / file_name(input)).native());
    std::set<std::pair<std::ptrdiff_t, std::string>> answers;  // The usual order comes first.
    for (const std::string& path : relatives(input)) {
      if (!name.is_answered_by(Name(path)) || fs::is_directory(path)) continue;
      const auto is_it = [&path](const auto& each) { return lower_case(each) == lower_case(path); };
      answers.emplace(std::find_if(usual.begin(), usual.end(), is_it) - usual.begin(), path);
    }
    if (answers.empty()) return "";
    const auto& [best, answer] = *answers.begin();
    for (const auto& [rank, other] : answers) {
      if (rank != best || other == answer || have_same_bytes(answer, other)) continue;
      std::string message = input + " has two different answers, ";
      throw Error(message.append(answer).append(" and ").append(other) + "; remove one");
    }
    return answer;
  }

  // Likely signs of a lost or misnamed file.
  std::vector<std::string> warnings(const std::vector<Test>& tests) const {
    std::vector<std::string> no_input, no_answer, saved;
    std::unordered_set<std::string> shapes;
    bool outputs_are_answers = false;
    for (const Test& test : tests) {
      shapes.insert(Name(test.input).shape);
      outputs_are_answers |= test.answer.ends_with(".output");
      if (test.answer == test.name + ".output") saved.push_back(test.answer);
    }
    for (const std::string& path : listed_) {
      if (answers_.contains(path) || (path.ends_with(".output") && !outputs_are_answers)) continue;
      const Name name(path);
      if (shapes.contains(name.shape)) continue;
      const std::string file = lower_case(file_name(path));
      const bool polygon = file.ends_with(".a") && is_number(file.substr(0, file.size() - 2));
      const bool is_suspect = !name.words.empty() || is_named_like_a_test(path);
      if (!polygon && !(is_suspect && looks_like_data(path))) continue;
      (polygon || name.has_answer_word() ? no_input : no_answer).push_back(path);
    }
    std::vector<std::string> lines;
    const auto warn = [&lines](const std::string& cause, const std::vector<std::string>& paths) {
      if (!paths.empty()) lines.push_back(cause + listed(paths));
    };
    warn("no input file goes with ", no_input);
    warn("not judged, since no answer file goes with ", no_answer);
    warn("this is taken for an answer, so make sure that --save-output did not write ", saved);
    return lines;
  }

  std::vector<std::string> named_;
  std::unordered_set<std::string> listed_, polygon_inputs_, answers_, indexed_;
  std::unordered_map<std::string, std::vector<std::string>> by_shape_;
  std::set<fs::path> visited_;
  std::set<fs::path> linked_folders_;
};

}  // namespace

Discovery find_tests(const std::vector<std::string>& paths) {
  Finder finder;
  for (const std::string& path : paths) {
    finder.add(path);
  }
  return finder.finish();
}

}  // namespace judge

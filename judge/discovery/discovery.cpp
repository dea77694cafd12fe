// Implements the rules in README.md, under "Finding tests" and "The exact rules for finding tests".
#include "discovery/discovery.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>
#include <unordered_set>

#include "discovery/folders.hpp"
#include "discovery/names.hpp"
#include "system/error.hpp"

namespace judge {
namespace {

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_hackerrank_input(const std::string& path) {
  const std::string name = lower_case(file_name(path));
  return name.starts_with("input") && name.ends_with(".txt") &&
         is_number(name.substr(5, name.size() - 9));
}

// True for names such as 5.in, 01 and input3.txt, which are inputs even without an answer.
bool is_always_an_input(const std::string& path) {
  return extension_of(path) == "in" || is_number(file_name(path)) || is_hackerrank_input(path);
}

// True if the input is NAME.in and the answer is NAME.ans, NAME.out or similar in the same
// directory.
bool is_beside(const std::string& input, const std::string& answer) {
  return extension_of(input) == "in" && answer.starts_with(input.substr(0, input.size() - 2));
}

bool has_answer_beside(const std::string& input, const std::vector<RankedPath>& candidates) {
  return std::any_of(candidates.begin(), candidates.end(),
                     [&](const RankedPath& each) { return is_beside(input, each.path); });
}

bool have_same_bytes(const std::string& first, const std::string& second) {
  std::ifstream left(first), right(second);
  return std::equal(std::istreambuf_iterator<char>(left), {}, std::istreambuf_iterator<char>(right),
                    {});
}

// Returns the answer with the highest rank, or an empty string if `answers` is empty. Throws Error
// if two answers have that rank and their contents differ.
std::string best_answer(const std::string& input, std::vector<RankedPath> answers) {
  std::sort(answers.begin(), answers.end(), [](const RankedPath& left, const RankedPath& right) {
    return left.rank != right.rank ? left.rank > right.rank : left.path < right.path;
  });
  for (const auto& [other, rank] : answers) {
    const std::string& best = answers[0].path;
    if (rank != answers[0].rank || other == best || have_same_bytes(best, other)) continue;
    std::string message = input + " has two different answers, ";
    throw Error(message.append(best).append(" and ").append(other) + "; remove one");
  }
  return answers.empty() ? "" : answers[0].path;
}

struct FoundFile {
  std::string path;
  bool is_under_inputs = false;   // A directory in its path has an input word, as in in/1.txt.
  bool is_under_answers = false;  // A directory in its path has an answer or output word.
  bool is_named = false;          // The user named this file, and not just its directory.
};

// Guesses from its path whether a file was meant as an input or an answer. The guess only decides
// whether an unpaired file gets a warning.
bool looks_like_test_file(const FoundFile& file) {
  const std::string name = lower_case(file_name(file.path)), extension = extension_of(name);
  if (extension == "a") return is_number(name.substr(0, name.size() - 2));
  const bool is_text = extension.empty() || extension == "txt" || extension == "dat" ||
                       is_number(extension) || !Name(extension).words.empty();
  const std::string folder =
      lower_case(std::filesystem::path(file.path).parent_path().filename().native());
  constexpr std::array kStarts = {"test", "sample", "example", "case", "secret"};
  const bool has_test_prefix = std::any_of(kStarts.begin(), kStarts.end(), [&](const char* start) {
    return name.starts_with(start) || folder.starts_with(start);
  });
  return is_text && (has_test_prefix || file.is_under_inputs || file.is_under_answers ||
                     !Name(file_name(file.path)).words.empty());
}

std::string format_path_list(std::vector<std::string> paths) {
  constexpr std::size_t kMaxNamed = 10;
  std::sort(paths.begin(), paths.end(), natural_less);
  std::string text;
  for (std::size_t index = 0; index < std::min(paths.size(), kMaxNamed); ++index) {
    text += (index == 0 ? "" : ", ") + paths[index];
  }
  if (paths.size() > kMaxNamed) text += " or " + std::to_string(paths.size() - kMaxNamed) + " more";
  return text;
}

class Finder {
 public:
  void add(const std::string& path) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) throw Error("cannot read " + path + ": " + error.message());
    if (is_directory(status)) {
      walk({path.ends_with('/') ? path : path + '/'});
    } else if (extension_of(path) == "zip") {
      throw Error(path +
                  " is a zip, which the judge does not open; unpack it, or use cardjudge run");
    } else if (is_data(path)) {
      files_.push_back({.path = path, .is_named = true});
    } else {
      non_data_files_.push_back(path);
    }
  }

  Discovery finish() {
    // Follow symbolic links last, so that a directory that is reachable both directly and through a
    // link keeps its real name.
    for (std::size_t next = 0; next < links_.size(); ++next) {
      walk(links_[next]);
    }
    std::vector<Test> tests;
    std::vector<std::vector<RankedPath>> answers;
    for (const FoundFile& file : files_) {
      answers.push_back(answers_to(file.path));
    }
    for (std::size_t index = 0; index < files_.size(); ++index) {
      const std::string& input = files_[index].path;
      if (answers[index].empty() && !files_[index].is_named && !is_always_an_input(input)) continue;
      if (is_answer(input)) continue;  // A glob such as tests/* names the answers too.
      const std::size_t ending = extension_of(input) == "in" ? 3 : 0;
      tests.push_back(
          {input.substr(0, input.size() - ending), input, best_answer(input, answers[index])});
    }
    std::sort(tests.begin(), tests.end(), [](const Test& left, const Test& right) {
      return left.name != right.name ? natural_less(left.name, right.name)
                                     : left.input < right.input;
    });
    const auto same = [](const Test& left, const Test& right) { return left.input == right.input; };
    tests.erase(std::unique(tests.begin(), tests.end(), same), tests.end());
    return {tests, warnings(tests)};
  }

 private:
  void walk(FoundFile folder) {
    std::error_code error;
    const std::string real = (std::filesystem::canonical(folder.path, error) / "").native();
    if (!error && !visited_.insert(real).second) return;
    const Listing& listing = folders_.listing(folder.path);
    if (listing.error) throw Error("cannot list " + folder.path + ": " + listing.error.message());
    const Name own(file_name(folder.path.substr(0, folder.path.size() - 1)));
    folder.is_under_inputs |= own.has_input_word();
    folder.is_under_answers |= own.has_answer_word();
    const std::size_t first_link = links_.size();
    for (const auto& [pattern, entry] : listing.by_pattern) {
      FoundFile inside = folder;
      inside.path += entry.name + (entry.is_folder ? "/" : "");
      if (!entry.is_folder) {
        files_.push_back(inside);
      } else if (!entry.is_link) {
        walk(inside);
      } else if (!real.starts_with((std::filesystem::canonical(inside.path) / "").native())) {
        links_.push_back(inside);  // Not a link to this directory or an ancestor.
      }
    }
    std::sort(links_.begin() + static_cast<std::ptrdiff_t>(first_link), links_.end(),
              [](const FoundFile& left, const FoundFile& right) { return left.path < right.path; });
  }

  // Returns the files whose paths could be the input's answer: NAME.a, and the input's path with
  // input words replaced by answer or output words.
  std::vector<RankedPath> candidates_for(const std::string& input) {
    const std::string folder(folder_of(input)), name(file_name(input));
    std::vector<RankedPath> answers =
        folders_.matches({folder, Rank::kAnswer}, Name(name + ".a"), false);
    std::erase_if(answers, [&](const RankedPath& each) { return !each.path.starts_with(input); });

    std::vector<RankedPath> places = folders_.answer_folders(folder);
    if (is_hackerrank_input(input)) {
      places.push_back(
          {std::filesystem::path(folder + "../output/").lexically_normal(), Rank::kSame});
    }
    const Name parts(name);
    for (const RankedPath& place : places) {
      for (const RankedPath& found : folders_.matches(place, parts, false)) {
        if (found.rank > Rank::kSame) answers.push_back(found);
      }
    }
    return answers;
  }

  // True if the two paths differ only in the extension, and in directories whose whole name is a
  // keyword such as `in`. For example, zoom_in.in and zoom_in.ans, or in/zoom_in.txt and
  // out/zoom_in.txt, but not zoom_in.in and zoom_out.in.
  bool have_same_name(const std::string& input, const std::string& answer) const {
    const std::filesystem::path left = in_normal_form(input), right = in_normal_form(answer);
    if (!(right.filename().native() + '.').starts_with(left.stem().native() + '.')) return false;
    const auto is_alike = [](const std::filesystem::path& one, const std::filesystem::path& other) {
      return one == other || Name(one.native()).is_only_a_keyword();
    };
    const std::filesystem::path above_left = left.parent_path(), above_right = right.parent_path();
    return std::equal(above_left.begin(), above_left.end(), above_right.begin(), above_right.end(),
                      is_alike);
  }

  // Returns the candidate answers that are really inputs of other tests, together with those tests'
  // answers. For example, zoom_out.in looks like an answer to zoom_in.in, but is another input.
  std::unordered_set<std::string> files_of_other_tests(const std::string& input,
                                                       const std::vector<RankedPath>& candidates) {
    std::unordered_set<std::string> files;
    for (const auto& [other, rank] : candidates) {
      const bool is_same_name = have_same_name(input, other);
      if (extension_of(other) == "in" && folder_of(other) == folder_of(input))
        files.insert(in_normal_form(other));
      // out/1.in is the answer to in/1.in, unless each has an answer in its own directory.
      if (is_same_name && !has_answer_beside(input, candidates)) continue;
      for (const auto& [answer, answer_rank] : candidates_for(other)) {
        if (is_same_name ? is_beside(other, answer) : have_same_name(other, answer))
          files.insert({in_normal_form(other), in_normal_form(answer)});
      }
    }
    return files;
  }

  // Returns the input's possible answers, without the files of other tests, and records them for
  // `is_answer`.
  std::vector<RankedPath> answers_to(const std::string& input) {
    std::vector<RankedPath> answers = candidates_for(input);
    const bool has_sibling_answer = has_answer_beside(input, answers);
    if (answers.size() > (has_sibling_answer ? 1 : 0)) {
      const auto taken = files_of_other_tests(input, answers);
      std::erase_if(answers, [&](const RankedPath& each) {
        return taken.contains(in_normal_form(each.path)) ||
               (has_sibling_answer && !have_same_name(input, each.path));
      });
    }
    for (const RankedPath& answer : answers) {
      answers_.insert(in_normal_form(answer.path));
    }
    return answers;
  }

  // Returns an absolute, normalized path, so that ./out/1.txt and out/1.txt compare equal.
  std::string in_normal_form(const std::string& path) const {
    const std::string whole = path.starts_with('/') ? path : here_ + path;
    const bool is_normal = whole.find("./") == std::string::npos;
    return is_normal ? whole : std::filesystem::path(whole).lexically_normal().native();
  }

  // True for any possible answer, even if an answer with a higher rank was chosen instead.
  bool is_answer(const std::string& path) const { return answers_.contains(in_normal_form(path)); }

  // Returns warnings about files that suggest that a test is incomplete or misnamed.
  std::vector<std::string> warnings(const std::vector<Test>& tests) const {
    std::vector<std::string> no_input, no_answer, maybe_saved;
    std::unordered_set<std::string_view> inputs;
    bool outputs_are_answers = false;
    for (const Test& test : tests) {
      inputs.insert(test.input);
      outputs_are_answers |= test.answer.ends_with(".output");
      if (test.answer == test.name + ".output") maybe_saved.push_back(test.answer);
    }
    for (const FoundFile& file : files_) {
      const std::string& path = file.path;
      const bool is_saved = path.ends_with(".output") && !outputs_are_answers;
      if (inputs.contains(path) || is_answer(path) || is_saved || !looks_like_test_file(file))
        continue;
      const bool sounds_like_answer = file.is_under_answers || extension_of(path) == "a" ||
                                      Name(file_name(path)).has_answer_word();
      (sounds_like_answer ? no_input : no_answer).push_back(path);
    }
    std::vector<std::string> lines;
    const auto warn = [&lines](const std::string& cause, const std::vector<std::string>& paths) {
      if (!paths.empty()) lines.push_back(cause + format_path_list(paths));
    };
    warn("a source, a program, a statement, a backup or a hidden file is no test: ",
         non_data_files_);
    warn("no input file goes with ", no_input);
    warn("not judged, since no answer file goes with ", no_answer);
    warn("this is taken for an answer, so make sure that --save-output did not write ",
         maybe_saved);
    return lines;
  }

  Folders folders_;
  std::string here_ = std::filesystem::current_path() / "";
  std::vector<FoundFile> files_, links_;
  std::vector<std::string> non_data_files_;
  std::unordered_set<std::string> answers_, visited_;
};

}  // namespace

Discovery find_tests(const std::vector<std::string>& paths) {
  Finder finder;
  for (const std::string& path : paths) {
    finder.add(path);
  }
  return finder.finish();
}

std::vector<Test> tests_beside(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::set<std::string> folders;
  std::error_code ignored;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path, ignored)) folders.emplace(folder_of(path));
  }
  std::vector<std::string> files;
  for (const std::string& folder : folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder + '.', ignored)) {
      const std::string path = folder + entry.path().filename().native();
      if (entry.is_regular_file(ignored) && extension_of(path) != "zip") files.push_back(path);
    }
  }
  try {
    std::vector<Test> tests = find_tests(files).tests;
    std::erase_if(tests, [](const Test& test) { return test.answer.empty(); });
    return tests;
  } catch (const Error&) {
    return {};  // An error in tests that the user did not ask for must not stop the run.
  }
}

}  // namespace judge

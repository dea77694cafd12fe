// Parses the name of a file or directory, to tell whether it belongs to an input or an answer. The
// keywords are the manual's input, answer and output words, such as `in`, `ans` and `out`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

// How likely a name is to be the answer to a given input. The highest rank wins.
enum class Rank {
  kNone,    // Unrelated to the input's name.
  kSame,    // The same name as the input.
  kOutput,  // Has `out` or similar for `in`, so it may be a program's output.
  kAnswer,  // Has `ans`, `expected` or similar for `in`.
};

struct Name {
  // The name with each keyword replaced by a NUL, and its extension in lower case. An input and its
  // answers have the same pattern: "1.in" and "1.ans" both give "1.\0".
  std::string pattern;
  std::vector<std::string> words;  // The keywords that were replaced, in lower case.

  explicit Name(std::string_view name);

  bool is_only_a_keyword() const { return pattern.size() == 1 && words.size() == 1; }
  bool has_input_word() const;
  bool has_answer_word() const;  // Output words count too.
  Rank rank_of(const Name& answer) const;
};

// False for a hidden file, a backup, a source file, a statement, a compiled program or a script.
bool is_data(const std::string& path);

std::string_view file_name(std::string_view path);

// Returns "a/b/" for "a/b/c", and an empty string for "c".
std::string_view folder_of(std::string_view path);

// Returns "txt" for "a/b.TXT", and an empty string if there is no extension.
std::string extension_of(std::string_view path);

std::string lower_case(std::string_view text);

// Orders runs of digits by their value, so that 2 comes before 10.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace judge

// What the name of one file or folder says about its part in a test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

// How well a name answers an input's name. A higher rank wins.
enum class Rank {
  kNone,    // It is another name.
  kSame,    // It is the input's own.
  kOutput,  // It says `out` where the input says `in`, so a program may have written it.
  kAnswer,  // It says `ans`, `expected` or the like.
};

struct Name {
  // The name with its extension in lower case, and a NUL for each word such as `in` or `out`. An
  // input and its answers have the same shape.
  std::string shape;
  std::vector<std::string> words;  // Those words, in lower case.

  explicit Name(std::string_view name);

  bool is_only_a_word() const { return shape.size() == 1 && words.size() == 1; }
  bool has_input_word() const;
  bool has_answer_word() const;
  Rank rank_of(const Name& answer) const;
};

// False for a hidden file, a backup, a source, a statement and a compiled program.
bool is_data(const std::string& path);

std::string_view file_name(std::string_view path);

// With its final slash, or empty.
std::string_view folder_of(std::string_view path);

// In lower case, without its dot. Empty if there is none.
std::string extension_of(std::string_view path);

std::string lower_case(std::string_view text);

// Orders runs of digits by their value, so that 2 comes before 10.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace judge

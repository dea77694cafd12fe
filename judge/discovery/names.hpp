// What a file's name, and its folder's name, say about its part in a test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Name {
  // The path with its extension in lower case, and a NUL for each word such as `in` or `out`. An
  // input and its answers have the same shape.
  std::string shape;
  std::vector<std::string> words;  // Those words, in lower case.

  explicit Name(std::string_view path);

  bool has_input_word() const;
  bool has_answer_word() const;

  // Whether `other` is this name with answer words instead of one or more input words.
  bool is_answered_by(const Name& other) const;
};

std::string lower_case(std::string_view text);

// Orders runs of digits by their value, so that 2 comes before 10.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace judge

#include "discovery/names.hpp"

#include <algorithm>
#include <array>

namespace judge {
namespace {

bool is_input_word(std::string_view word) {
  return word == "in" || word == "inp" || word == "input" || word == "inputs" || word == "stdin";
}

bool is_answer_word(std::string_view word) {
  constexpr std::array kWords = {"ans",    "answer", "answers", "out", "output",  "outputs",
                                 "stdout", "sol",    "ok",      "exp", "expected"};
  return std::find(kWords.begin(), kWords.end(), word) != kWords.end();
}

// A word is a run of ASCII letters, and a capital after a small letter starts another.
std::size_t end_of_word(std::string_view text, std::size_t end) {
  const auto is_small = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto is_capital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  while (end < text.size() && is_capital(text[end])) {
    ++end;
  }
  while (end < text.size() && is_small(text[end])) {
    ++end;
  }
  return end;
}

// Removes the leading digits of `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

}  // namespace

Name::Name(std::string_view path) {
  const std::size_t name_start = path.rfind('/') + 1;
  std::size_t start = name_start < 2 ? 0 : path.rfind('/', name_start - 2) + 1;
  shape = path.substr(0, start);
  while (start < path.size()) {
    const std::size_t end = std::max(end_of_word(path, start), start + 1);
    const std::string_view typed = path.substr(start, end - start);
    const std::string word = lower_case(typed);
    // "expected_output" is one word.
    const bool follows_expected = word == "output" && !words.empty() &&
                                  words.back() == "expected" &&
                                  shape.find_last_not_of(" _-") == shape.rfind('\0');
    if (follows_expected) {
      shape.resize(shape.rfind('\0') + 1);
    } else if (is_input_word(word) || is_answer_word(word)) {
      shape += '\0';
      words.push_back(word);
    } else {
      shape += end == path.size() && shape.ends_with('.') ? word : typed;
    }
    start = end;
  }
}

bool Name::has_input_word() const {
  return std::any_of(words.begin(), words.end(), is_input_word);
}

bool Name::has_answer_word() const {
  return std::any_of(words.begin(), words.end(), is_answer_word);
}

bool Name::is_answered_by(const Name& other) const {
  const auto fits = [](const std::string& mine, const std::string& theirs) {
    return mine == theirs || (is_input_word(mine) && is_answer_word(theirs));
  };
  return shape == other.shape && words != other.words &&
         std::equal(words.begin(), words.end(), other.words.begin(), other.words.end(), fits);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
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

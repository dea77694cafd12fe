// Lists as people and spreadsheets write them: `1 2`, `{1, 2};`, `"1","2",,`. Linear time, and no
// copies. All text here has been through clean_line. To read a list:
//
//   for (std::string_view items = open_list(text); !items.empty();) use(take_item(items));
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "errors.hpp"
#include "text.hpp"

namespace cardjudge {

constexpr bool is_separator(char character) {
  return character == ' ' || character == ',' || character == ';';
}

// Also drops the empty quoted cells with which a spreadsheet pads a row.
inline std::string_view drop_trailing_separators(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = text.size();
    if (is_separator(text.back())) {
      text.remove_suffix(1);
    } else if (size >= 2 && text.substr(size - 2) == "\"\"" &&
               (size == 2 || is_separator(text[size - 3]))) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return trim(text);
}

// Drops trailing separators, and quotes that surround the whole text.
inline std::string_view unquote(std::string_view text) {
  text = drop_trailing_separators(text);
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return text;
  const std::string_view inside = drop_trailing_separators(text.substr(1, text.size() - 2));
  const bool one_cell = text.find('"', 1) == text.size() - 1;
  const bool bracketed = !inside.empty() && (inside.front() == '{' || inside.front() == '[');
  return one_cell || bracketed ? inside : text;
}

// Returns the items of a list, without the quotes and brackets around them all.
inline std::string_view open_list(std::string_view text) {
  text = unquote(text);
  if (text.empty() || (text.front() != '{' && text.front() != '[')) return text;
  const char closer = text.front() == '{' ? '}' : ']';
  if (text.back() != closer) {
    throw InputError(std::string("the list opens with '") + text.front() +
                     "'; expected it to end with '" + closer + "'");
  }
  return unquote(text.substr(1, text.size() - 2));
}

// Removes the first item of `items`, with the separator after it, and returns the item.
inline std::string_view take_item(std::string_view& items) {
  std::size_t length = 0;
  std::string_view item;
  if (!items.empty() && items.front() == '"') {
    const std::size_t closer = items.find('"', 1);
    length = closer + 1;
    if (closer == std::string_view::npos ||
        (length < items.size() && !is_separator(items[length]))) {
      throw InputError("unmatched quote in " + quote(items) + "; expected quotes around one item");
    }
    item = trim(items.substr(1, closer - 1));
  } else {
    while (length < items.size() && !is_separator(items[length])) {
      ++length;
    }
    item = items.substr(0, length);
  }
  if (item.empty()) throw InputError("an empty item; expected a value before each separator");
  items = trim(items.substr(length));
  if (!items.empty() && is_separator(items.front())) items = trim(items.substr(1));
  return item;
}

// Returns the one item of a list. `expected` describes it for the error.
inline std::string_view only_item(std::string_view text, std::string_view expected) {
  std::string_view items = open_list(text);
  if (items.empty()) throw InputError("a value is missing; expected " + std::string(expected));
  const std::string_view item = take_item(items);
  if (!items.empty()) {
    throw InputError(quote(text) + " is more than one value; expected " + std::string(expected));
  }
  return item;
}

}  // namespace cardjudge

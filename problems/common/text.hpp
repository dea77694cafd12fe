// UTF-8, letter case, blanks and comments. Every function is linear in its text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "errors.hpp"

namespace cardjudge {

// Removes the first character of `text` and returns it. Precondition: `text` is not empty.
inline char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    text.remove_prefix(1);
    return lead;
  }
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  bool valid = lead >= 0xC2 && lead <= 0xF4 && length <= text.size();
  char32_t code = lead & (0x7FU >> length);
  for (std::size_t index = 1; valid && index < length; ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    valid = (byte & 0xC0) == 0x80;
    code = code << 6 | (byte & 0x3FU);
  }
  const char32_t smallest = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
  if (!valid || code < smallest || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    throw InputError(
        "the encoding is not UTF-8 (it may be Windows-1251 or Latin-1); save the file as UTF-8");
  }
  text.remove_prefix(length);
  return code;
}

// Lowers ASCII and Cyrillic capitals.
constexpr char32_t to_lower(char32_t code) {
  if ((code >= 'A' && code <= 'Z') || (code >= 0x410 && code <= 0x42F)) return code + 0x20;
  return code >= 0x400 && code <= 0x40F ? code + 0x50 : code;
}

// Precondition: `keyword` is lower-case ASCII.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
  if (word.size() != keyword.size()) return false;
  for (std::size_t index = 0; index < word.size(); ++index) {
    const char32_t letter = to_lower(static_cast<unsigned char>(word[index]));
    if (letter != static_cast<char32_t>(keyword[index])) return false;
  }
  return true;
}

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && text.front() == ' ') {
    text.remove_prefix(1);
  }
  while (!text.empty() && text.back() == ' ') {
    text.remove_suffix(1);
  }
  return text;
}

inline std::string unicode_name(char32_t code) {
  std::array<char, 16> name{};
  std::snprintf(name.data(), name.size(), "U+%04X", static_cast<unsigned>(code));
  return name.data();
}

// Quotes input for a message, cut short. Characters that may be invisible are named by their code.
inline std::string quote(std::string_view text) {
  constexpr std::size_t kLongestQuote = 48;
  std::string result = "'";
  while (!text.empty() && result.size() < kLongestQuote) {
    const std::string_view before = text;
    const char32_t code = take_character(text);
    if ((code >= ' ' && code <= '~') || (code >= 0x400 && code <= 0x45F)) {
      result += before.substr(0, before.size() - text.size());
    } else {
      result += "<" + unicode_name(code) + ">";
    }
  }
  return result + (text.empty() ? "'" : "...'");
}

// Also refuses a line in which ASCII is not one byte a character.
inline std::string_view without_byte_order_mark(std::string_view line) {
  const std::string_view start = line.substr(0, 2);
  if (start == "\xFF\xFE" || start == "\xFE\xFF" || line.find('\0') != std::string_view::npos) {
    throw InputError("the encoding is UTF-16 or UTF-32, or this is binary; save the file as UTF-8");
  }
  return line.substr(0, 3) == "\xEF\xBB\xBF" ? line.substr(3) : line;
}

// Checks the encoding, turns every blank into a space, and drops the byte order mark, the comment
// and the outer spaces. The result points into `storage`.
inline std::string_view clean_line(std::string_view line, std::string& storage) {
  line = without_byte_order_mark(line);
  storage.clear();
  while (!line.empty()) {
    const std::string_view before = line;
    const char32_t code = take_character(line);
    if (code == '\t' || code == 0xA0 || code == 0x2007 || code == 0x202F) {
      storage += ' ';
    } else if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
      throw InputError("control character " + unicode_name(code) +
                       "; expected text in the UTF-8 encoding, not UTF-16 or binary");
    } else {
      storage += before.substr(0, before.size() - line.size());
    }
  }
  storage += ' ';  // So that a # at the line's end is followed by a blank too.
  return trim(std::string_view(storage).substr(0, storage.find("# ")));
}

}  // namespace cardjudge

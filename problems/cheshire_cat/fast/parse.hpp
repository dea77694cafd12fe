// From a phrase to its letters, checked to be a palindrome. Linear time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../../common/text.hpp"
#include "../diamond.hpp"
#include "dropped.hpp"

namespace cheshire {

constexpr char32_t kYe = U'е';
constexpr char32_t kI = U'и';

constexpr bool is_latin(char32_t code) {
  return code >= 'a' && code <= 'z';
}

constexpr bool is_cyrillic(char32_t code) {
  return code >= U'а' && code <= U'я';
}

// Precondition: the letter is ASCII or Cyrillic.
inline std::string quote_letter(char32_t letter) {
  if (letter < 0x80) return {'\'', static_cast<char>(letter), '\''};
  return {'\'', static_cast<char>(0xC0 | letter >> 6), static_cast<char>(0x80 | (letter & 0x3F)),
          '\''};
}

// Applies a combining mark to the letter before it, if the two go together.
inline bool combine(char32_t& letter, char32_t mark) {
  constexpr char32_t kGrave = 0x300, kAcute = 0x301, kBreve = 0x306, kDiaeresis = 0x308;
  if (letter == kI && mark == kBreve) {
    letter = U'й';
    return true;
  }
  const bool is_vowel = std::u32string_view(U"аеиоуыэюя").find(letter) != std::u32string_view::npos;
  return (letter == kYe && mark == kDiaeresis) || (is_vowel && (mark == kAcute || mark == kGrave));
}

inline std::u32string letters_of(std::string_view phrase) {
  using namespace cardjudge;
  std::u32string letters;
  bool after_letter = false;
  while (!phrase.empty()) {
    const char32_t typed = take_character(phrase);
    char32_t code = to_lower(typed);
    // These three have their mark built in.
    if (code == U'ё' || code == U'ѐ') code = kYe;
    if (code == U'ѝ') code = kI;
    const bool picks_emoji_style = !after_letter && (code == 0xFE0E || code == 0xFE0F);
    if (is_latin(code) || is_cyrillic(code) || (code >= '0' && code <= '9')) {
      if (letters.size() == kMostLetters)
        throw InputError("too many letters; expected at most 201");
      letters += code;
      after_letter = true;
    } else if (is_dropped(code) || picks_emoji_style) {
      after_letter = false;
    } else if (!after_letter || !combine(letters.back(), code)) {
      throw InputError("the letter or mark " + unicode_name(typed) + " after " +
                       std::to_string(letters.size()) +
                       " letters does not count here; expected a-z, а-я or a digit");
    }
  }
  return letters;
}

inline std::u32string parse_palindrome(std::string_view phrase) {
  using cardjudge::InputError;
  using std::to_string;
  std::u32string letters = letters_of(phrase);
  const std::size_t size = letters.size();
  if (size == 0) throw InputError("there are no letters; expected a palindrome");
  if (size % 2 == 0) {
    throw InputError("an even number of letters, " + to_string(size) + "; expected an odd number");
  }
  for (std::size_t place = 0; place < size / 2; ++place) {
    const char32_t left = letters[place];
    const char32_t right = letters[size - 1 - place];
    if (left == right) continue;
    const bool mixed =
        (is_latin(left) && is_cyrillic(right)) || (is_cyrillic(left) && is_latin(right));
    throw InputError("not a palindrome: letter " + to_string(place + 1) + " is " +
                     quote_letter(left) + " but letter " + to_string(size - place) + " is " +
                     quote_letter(right) + (mixed ? " (one is Latin and one Cyrillic)" : "") +
                     "; expected the same letter");
  }
  return letters;
}

}  // namespace cheshire

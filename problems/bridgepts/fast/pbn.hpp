// Finds the Deal tags of a Portable Bridge Notation file, in one pass. All that has a meaning is
// ASCII, so names and comments stay bytes, and may be in the standard's Latin-1 or in UTF-8.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "../../common/errors.hpp"
#include "../../common/text.hpp"

namespace bridge {

class PbnScanner {
 public:
  // Calls `on_deal` with the value of a Deal tag on the line. An empty line ends a game, and
  // within one a repeated tag is ignored (section 3.4 of the standard).
  template <typename OnDeal>
  void take(std::string_view line, OnDeal on_deal) {
    ++line_number_;
    line = cardjudge::without_byte_order_mark(line);
    if (comment_line_ == 0 && line.substr(0, 1) == "%") return;  // An escaped line.
    const bool is_empty = line.find_first_not_of(" \t\v") == std::string_view::npos;
    if (is_empty && comment_line_ == 0) game_has_deal_ = false;
    while (!line.empty()) {
      if (comment_line_ != 0) {
        if (take_through(line, '}')) comment_line_ = 0;
      } else if (line.front() == ';') {
        return;
      } else {
        take_token(line, on_deal);
      }
    }
  }

  void finish() const {
    if (comment_line_ != 0) {
      throw InputError("the comment that opens on line " + std::to_string(comment_line_) +
                       " never ends; expected '}'");
    }
    if (due_ != Due::kAnything) throw broken_tag();
    if (has_text_ && !has_deal_) throw InputError("there is no deal; expected [Deal \"N:...\"]");
  }

 private:
  using InputError = cardjudge::InputError;

  // The next part of a tag, which may go over several lines.
  enum class Due { kAnything, kName, kValue, kBracket };

  static InputError broken_tag() { return InputError{"a broken tag; expected [Name \"value\"]"}; }

  // Removes the text up to and with `last`, or all of it if there is none.
  static bool take_through(std::string_view& text, char last) {
    const std::size_t place = text.find(last);
    const bool found = place != std::string_view::npos;
    text.remove_prefix(found ? place + 1 : text.size());
    return found;
  }

  // Its escapes, \" and \\, stay as they are, since no deal has one.
  static std::string_view take_string(std::string_view& text) {
    for (std::size_t place = 1; place < text.size(); ++place) {
      if (text[place] == '\\') {
        ++place;
      } else if (text[place] == '"') {
        const std::string_view value = text.substr(1, place - 1);
        text.remove_prefix(place + 1);
        return value;
      }
    }
    throw InputError("a string does not end on its line; expected '\"'");
  }

  void advance(Due from, Due to) {
    if (due_ != from) throw broken_tag();
    due_ = to;
  }

  template <typename OnDeal>
  void take_token(std::string_view& text, OnDeal on_deal) {
    const char first = text.front();
    if (first == '"') {
      const std::string_view value = take_string(text);
      if (due_ == Due::kAnything) return;  // A cell of a table.
      advance(Due::kValue, Due::kBracket);
      if (in_deal_) on_deal(value);
      return;
    }
    const std::string_view word = text.substr(0, text.find_first_of(" \t\v[]{;\""));
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (first == '{') comment_line_ = line_number_;
    if (first == '[') advance(Due::kAnything, Due::kName);
    if (first == ']') advance(Due::kBracket, Due::kAnything);
    if (word.empty()) return;
    has_text_ = true;
    if (due_ == Due::kAnything) return;  // A call, a card played, or a cell of a table.
    advance(Due::kName, Due::kValue);
    in_deal_ = cardjudge::is_keyword(word, "deal") && !game_has_deal_;
    game_has_deal_ |= in_deal_;
    has_deal_ |= in_deal_;
  }

  long long line_number_ = 0;
  long long comment_line_ = 0;  // Where the open comment began, or 0.
  Due due_ = Due::kAnything;
  bool in_deal_ = false;
  bool game_has_deal_ = false;
  bool has_deal_ = false;
  bool has_text_ = false;
};

}  // namespace bridge

#include "compare/describe.hpp"

#include <algorithm>

#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::size_t kContext = 40;

void retreat_to_last_token(Window& window) {
  while (!window.behind().empty() && is_space(window.behind().back())) {
    window.retreat(1);
  }
}

void retreat_to_character_start(Window& window) {
  for (int step = 0; step < 3 && !window.behind().empty(); ++step) {
    if (window.peek() == Window::kEnd || !continues_character(window.ahead()[0])) return;
    window.retreat(1);
  }
}

// Returns the text around the cursor on its line, in quotes.
std::string excerpt(Window& window, bool show_line_end) {
  std::string_view after = window.ahead(2 * kContext);
  std::string_view before = window.behind();
  before.remove_prefix(before.rfind('\n') + 1);
  if (after.empty() && std::all_of(before.begin(), before.end(), is_space) &&
      (before.empty() || !show_line_end)) {
    return "the end of the output";
  }
  if (const std::size_t newline = after.find('\n'); newline != std::string_view::npos) {
    after = after.substr(0, newline + 1);
    while (!show_line_end && !after.empty() && is_space(after.back())) {
      after.remove_suffix(1);
    }
  }
  const bool cut_before = before.size() > kContext;
  if (cut_before) {
    before.remove_prefix(before.size() - kContext);
    while (before.size() > kContext - 3 && continues_character(before.front())) {
      before.remove_prefix(1);
    }
  }
  const std::string_view shown = cut_at_character(after, kContext);
  return (cut_before ? "...\"" : "\"") + printable(std::string(before).append(shown)) +
         (shown.size() < after.size() ? "\"..." : "\"");
}

const char* remark_on(Mismatch mismatch) {
  switch (mismatch) {
    case Mismatch::kShortLine:
      return " (the line ends too soon)";
    case Mismatch::kLongLine:
      return " (the line should end here)";
    case Mismatch::kNotNumber:
      return " (not a number)";
    case Mismatch::kTolerance:
      return " (outside the tolerance)";
    default:
      return "";
  }
}

}  // namespace

std::string describe(Mismatch mismatch, Window& answer, Window& output, bool show_line_ends) {
  if (mismatch == Mismatch::kShortLine) retreat_to_last_token(output);
  if (mismatch == Mismatch::kLongLine) retreat_to_last_token(answer);
  retreat_to_character_start(answer);
  retreat_to_character_start(output);

  const Position place = output.position();
  const std::uint64_t answer_line = answer.position().line;
  std::string text =
      "line " + std::to_string(place.line) + ", column " + std::to_string(place.column);
  if (answer_line != place.line)
    text += " (line " + std::to_string(answer_line) + " of the answer)";
  text += ": expected " + excerpt(answer, show_line_ends);
  text += ", got " + excerpt(output, show_line_ends);
  text += remark_on(mismatch);
  if (place.line == 1 && place.column <= 2) {
    const std::size_t read = output.behind().size();
    output.retreat(read);
    if (looks_like_utf16(output.ahead(kEncodingSample))) text += " (the output is in UTF-16)";
    output.advance(read);
  }
  return text;
}

bool looks_like_utf16(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
  start = start.substr(0, kEncodingSample);
  // The comparison may have added this newline.
  if (start.size() % 2 != 0 && start.ends_with('\n')) start.remove_suffix(1);
  if (start.size() < 4 || start.size() % 2 != 0) return false;
  const std::size_t nul_side = start[0] == '\0' ? 0 : 1;
  for (std::size_t index = 0; index < start.size(); ++index) {
    if ((start[index] == '\0') != (index % 2 == nul_side)) return false;
  }
  // "a\0b\0" could be a real answer, and so could "a\0b\0\n", but not "a\0\n\0".
  return start.find('\n') != std::string_view::npos;
}

}  // namespace judge

#include "compare/window.hpp"

#include <algorithm>
#include <cstring>

namespace judge {

Position Position::after(std::string_view text) const {
  const std::size_t newlines = count_newlines(text);
  if (newlines == 0) return {line, column + count_characters(text)};
  return {line + newlines, 1 + count_characters(text.substr(text.rfind('\n') + 1))};
}

void Window::skip_byte_order_mark() {
  if (ahead(3).starts_with("\xEF\xBB\xBF")) begin_ = cursor_ += 3;
}

void Window::refill(std::size_t wanted) {
  while (!finished_ && static_cast<std::size_t>(end_ - cursor_) < wanted) {
    const std::size_t history = std::min(behind().size(), kReach);
    const std::string_view dropped(begin_, cursor_ - history);
    begin_position_ = begin_position_.after(dropped);
    begins_at_line_start_ = ends_at_line_start(dropped);

    const std::string_view kept(cursor_ - history, end_);
    char* const destination = read_area() - kept.size();
    std::memmove(destination, kept.data(), kept.size());
    begin_ = destination;
    cursor_ = destination + history;

    const std::size_t count = source_({read_area(), kChunk});
    finished_ = count == 0;
    read_area()[count] = '\0';
    end_ = read_area() + count;
  }
}

}  // namespace judge

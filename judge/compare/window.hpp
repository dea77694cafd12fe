// A cursor in a stream, with a little of the past and the future in view. Constant memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "system/scan.hpp"

namespace judge {

// Fills the start of its argument and returns the count, which is 0 only at the end.
using Source = std::function<std::size_t(std::span<char>)>;

// Both from 1. Columns count UTF-8 characters.
struct Position {
  std::uint64_t line = 1;
  std::uint64_t column = 1;

  Position after(std::string_view text) const;
};

class Window {
 public:
  static constexpr int kEnd = -1;
  static constexpr std::size_t kReach = 2048;  // How far back and ahead one may look.

  explicit Window(Source source) : source_(std::move(source)) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // At least `wanted` bytes from the cursor on, unless the stream ends first; a NUL follows them.
  // Precondition: 1 <= wanted <= kReach.
  std::string_view ahead(std::size_t wanted = 1) {
    if (static_cast<std::size_t>(end_ - cursor_) < wanted) refill(wanted);
    return {cursor_, end_};
  }

  // At least kReach bytes before the farthest place the cursor has been, or all that there are.
  std::string_view behind() const { return {begin_, cursor_}; }

  int peek() {
    const std::string_view bytes = ahead();
    return bytes.empty() ? kEnd : static_cast<unsigned char>(bytes[0]);
  }

  void advance(std::size_t count) { cursor_ += count; }
  void retreat(std::size_t count) { cursor_ -= count; }

  void skip_spaces() {
    while (is_space(peek())) {
      advance(1);
    }
  }

  // Precondition: the cursor has not moved.
  void skip_byte_order_mark();

  // Whether only whitespace lies between the cursor and the start of its line.
  bool at_line_start() const { return ends_at_line_start(behind()); }

  Position position() const { return begin_position_.after(behind()); }

 private:
  static constexpr std::size_t kChunk = 1 << 16;

  void refill(std::size_t wanted);

  // Precondition: `text` starts at begin_.
  bool ends_at_line_start(std::string_view text) const {
    for (; !text.empty(); text.remove_suffix(1)) {
      if (text.back() == '\n') return true;
      if (!is_space(text.back())) return false;
    }
    return begins_at_line_start_;
  }

  // New bytes always land here, aligned for the kernel's copy, after the ones that are kept.
  char* landing() { return buffer_.data() + 2 * kReach; }

  Source source_;
  alignas(64) std::array<char, 2 * kReach + kChunk + 1> buffer_;
  const char* begin_ = landing();
  const char* cursor_ = begin_;
  const char* end_ = begin_;
  Position begin_position_;
  bool begins_at_line_start_ = true;
  bool finished_ = false;
};

}  // namespace judge

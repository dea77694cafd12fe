// A sliding window over a stream: a cursor that can look a short way back and ahead, in constant
// memory.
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

// Reads bytes into the given buffer and returns their number, which is 0 only at the end of the
// stream.
using Source = std::function<std::size_t(std::span<char>)>;

// A line and a column, both counted from 1. Columns count UTF-8 characters.
struct Position {
  std::uint64_t line = 1;
  std::uint64_t column = 1;

  Position after(std::string_view text) const;
};

class Window {
 public:
  static constexpr int kEnd = -1;
  static constexpr std::size_t kReach = 2048;  // How many bytes back and ahead a caller may look.

  explicit Window(Source source) : source_(std::move(source)) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Returns the buffered bytes from the cursor on: at least `wanted`, unless the stream ends first.
  // A NUL follows them.
  // Precondition: 1 <= wanted <= kReach.
  std::string_view ahead(std::size_t wanted = 1) {
    if (static_cast<std::size_t>(end_ - cursor_) < wanted) refill(wanted);
    return {cursor_, end_};
  }

  // Returns the buffered bytes before the cursor. They start at least kReach bytes before the
  // farthest position that the cursor has reached, or at the start of the stream.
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

  // Where new bytes are read to. It is aligned to speed up the kernel's copy, and the bytes kept
  // from earlier reads are moved just before it.
  char* read_area() { return buffer_.data() + 2 * kReach; }

  Source source_;
  alignas(64) std::array<char, 2 * kReach + kChunk + 1> buffer_;
  const char* begin_ = read_area();
  const char* cursor_ = begin_;
  const char* end_ = begin_;
  Position begin_position_;
  bool begins_at_line_start_ = true;
  bool finished_ = false;
};

}  // namespace judge

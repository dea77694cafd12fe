// Buffered output of text and integers, in constant memory. A failed write throws IoError.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "platform.hpp"

namespace cardjudge {

class Output {
 public:
  // Precondition: nothing has been written to `file`, whose own buffer is turned off.
  explicit Output(std::FILE* file) : file_(file) { std::setvbuf(file, nullptr, _IONBF, 0); }

  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size()) {
      flush();
      write(text);
    } else {
      std::memcpy(make_room(text.size()), text.data(), text.size());
      used_ += text.size();
    }
    return *this;
  }

  Output& operator<<(char character) {
    *make_room(1) = character;
    ++used_;
    return *this;
  }

  template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
  Output& operator<<(Integer number) {
    constexpr std::size_t kLongestInteger = 20;
    char* const start = make_room(kLongestInteger);
    const char* const end = std::to_chars(start, start + kLongestInteger, number).ptr;
    used_ = static_cast<std::size_t>(end - buffer_.data());
    return *this;
  }

  // Writes the items on one line, between single spaces. Precondition: there is at least one.
  template <typename Items>
  void write_row(const Items& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      *this << items[index] << (index + 1 < items.size() ? ' ' : '\n');
    }
  }

  void flush() {
    const std::string_view pending(buffer_.data(), used_);
    used_ = 0;
    if (!pending.empty()) write(pending);
  }

 private:
  char* make_room(std::size_t size) {
    if (size > buffer_.size() - used_) flush();
    return buffer_.data() + used_;
  }

  void write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0) {
      throw_io_error("write the output");
    }
  }

  std::FILE* file_;
  std::size_t used_ = 0;
  std::array<char, 1 << 16> buffer_;
};

}  // namespace cardjudge

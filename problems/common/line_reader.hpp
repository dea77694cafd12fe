// Splits a stream into lines at LF, CRLF or CR, in one pass and at most 1.1 MiB of memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string_view>

#include "errors.hpp"
#include "output.hpp"
#include "platform.hpp"

namespace cardjudge {

class LineReader {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  // `answers` is flushed before each wait for input, so that a person or a pipe gets replies.
  explicit LineReader(std::FILE* file, Output* answers = nullptr)
      : file_(file), answers_(answers), buffer_(new Buffer) {
    read_as_bytes(file);
  }

  // Gives the next line without its ending, valid until the next call. False at the end.
  bool next(std::string_view& line) {
    std::size_t stop = find_line_end();
    while (stop == end_ && end_ - start_ <= kLongestLine && !finished_) {
      refill();
      stop = find_line_end();
    }
    if (start_ == end_) return false;
    ++line_number_;
    if (stop - start_ > kLongestLine) {
      throw InputError("the line is too long, over 1 MiB; expected one record a line");
    }
    line = std::string_view(buffer_->data() + start_, stop - start_);
    after_cr_ = stop < end_ && (*buffer_)[stop] == '\r';
    start_ = std::min(stop + 1, end_);
    return true;
  }

  // The number of the last line given, counted from 1.
  long long line_number() const { return line_number_; }

 private:
  static constexpr std::size_t kChunk = 1 << 16;
  using Buffer = std::array<char, kLongestLine + kChunk>;

  std::size_t find_line_end() {
    // The LF of a CRLF is dropped late, because waiting for it would hold up a line ended by CR.
    if (after_cr_ && start_ < end_) {
      if ((*buffer_)[start_] == '\n') ++start_;
      after_cr_ = false;
    }
    return std::min(seek('\n', next_lf_), seek('\r', next_cr_));
  }

  // Moves `position` to the next `wanted` byte, or to end_. No byte is searched twice.
  std::size_t seek(char wanted, std::size_t& position) {
    position = std::max(position, start_);
    if (position < end_) {
      const char* const data = buffer_->data();
      if (data[position] == wanted) return position;
      const auto* found =
          static_cast<const char*>(std::memchr(data + position, wanted, end_ - position));
      position = found != nullptr ? static_cast<std::size_t>(found - data) : end_;
    }
    return position;
  }

  // Precondition: the unread bytes hold no line ending.
  void refill() {
    if (answers_ != nullptr) answers_->flush();
    end_ -= start_;
    if (start_ != 0) std::memmove(buffer_->data(), buffer_->data() + start_, end_);
    start_ = 0;
    next_lf_ = next_cr_ = end_;
    const std::size_t count = read_some(file_, buffer_->data() + end_, kChunk);
    finished_ = count == 0;
    end_ += count;
  }

  std::FILE* file_;
  Output* answers_;
  std::unique_ptr<Buffer> buffer_;  // Not zeroed, so short lines touch few of its pages.
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::size_t next_lf_ = 0;
  std::size_t next_cr_ = 0;
  long long line_number_ = 0;
  bool after_cr_ = false;
  bool finished_ = false;
};

}  // namespace cardjudge

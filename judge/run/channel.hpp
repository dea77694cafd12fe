// One direction of the conversation between a solution and an interactor.
//
// The judge keeps both ends of each pipe open. So neither program gets SIGPIPE, and neither sees
// end-of-file until the other has been reaped. The verdict depends on which program ended first,
// and this keeps that order from being a race.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/file.hpp"
#include "system/poll_set.hpp"
#include "system/process.hpp"

namespace judge {

// Records both directions in one file, up to `limit` bytes. Each line starts with its channel's
// mark: '>' for the solution, and '<' for the interactor.
class Transcript {
 public:
  Transcript(const std::string& path, std::int64_t limit)
      : path_(path), file_(open_for_writing(path)), room_(limit) {}

  void record(char mark, std::string_view bytes);

 private:
  std::string path_;
  Descriptor file_;
  std::int64_t room_;
  std::optional<char> open_line_;  // The mark of a line that has not ended yet.
};

class Channel {
 public:
  // If `transcript` is null, the two programs share one pipe. Otherwise each has a pipe, and the
  // judge copies the bytes across and records them.
  Channel(char mark, Transcript* transcript);

  const Descriptor& writer_end() const { return from_writer_.write_end; }
  const Descriptor& reader_end() const {
    return to_reader_ ? to_reader_->read_end : from_writer_.read_end;
  }

  void watch(PollSet& poll_set, const Process& reader) const;
  void update(const PollSet& poll_set, const Process& writer, const Process& reader);

  // Returns how many bytes the judge has read from the writer. Without a transcript, the judge
  // reads only after the reader has ended.
  std::size_t bytes_taken() const { return bytes_taken_; }

 private:
  bool take_from_writer();

  char mark_;
  Transcript* transcript_;
  Pipe from_writer_;
  std::optional<Pipe> to_reader_;
  std::string undelivered_;
  std::size_t bytes_taken_ = 0;
};

}  // namespace judge

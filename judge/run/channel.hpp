// One direction of the talk between a solution and an interactor.
//
// The judge holds every end of the pipes. So neither side sees SIGPIPE, and neither sees the end of
// its input before the other has been reaped, which keeps the order of their ends from being a
// race.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/file.hpp"
#include "system/poll_set.hpp"
#include "system/process.hpp"

namespace judge {

// Both directions in one file: each line starts with its channel's mark. It stops at `limit` bytes.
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
  // Without a transcript the two sides share a pipe. With one, the judge relays between two.
  Channel(char mark, Transcript* transcript);

  const Descriptor& writer_end() const { return from_writer_.write_end; }
  const Descriptor& reader_end() const {
    return to_reader_ ? to_reader_->read_end : from_writer_.read_end;
  }

  void watch(PollSet& poll_set, const Process& reader) const;
  void update(const PollSet& poll_set, const Process& writer, const Process& reader);

  // What the judge itself has read. Once the reader has ended, that is all that is written.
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

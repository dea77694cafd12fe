#include "run/channel.hpp"

#include <algorithm>
#include <array>

namespace judge {

void Transcript::record(char mark, std::string_view bytes) {
  if (room_ == 0) return;
  std::string text;
  while (!bytes.empty()) {
    if (open_line_ != mark) text.append(open_line_ ? "\n" : "").append({mark, ' '});
    const std::size_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    text += bytes.substr(0, length);
    bytes.remove_prefix(length);
    open_line_ = text.back() == '\n' ? std::nullopt : std::optional(mark);
  }
  text.resize(std::min(text.size(), static_cast<std::size_t>(room_)));
  room_ -= static_cast<std::int64_t>(text.size());
  write_all(file_.get(), text, path_);
}

Channel::Channel(char mark, Transcript* transcript) : mark_(mark), transcript_(transcript) {
  if (transcript == nullptr) return;
  to_reader_.emplace();
  set_nonblocking(from_writer_.read_end);
  set_nonblocking(to_reader_->write_end);
}

void Channel::watch(PollSet& poll_set, const Process& reader) const {
  if (!undelivered_.empty()) {
    poll_set.add(to_reader_->write_end, POLLOUT);
  } else if (from_writer_.write_end && (to_reader_ || !reader.running())) {
    poll_set.add(from_writer_.read_end);
  }
}

void Channel::update(const PollSet& poll_set, const Process& writer, const Process& reader) {
  if (!writer.running()) from_writer_.write_end.close();
  if (!to_reader_) {
    // With the reader gone, the judge empties the pipe, or the writer would block on it.
    if (poll_set.ready(from_writer_.read_end)) take_from_writer();
    return;
  }
  // While the writer runs, relay only one chunk per call, so that endless output cannot delay the
  // checking of limits.
  bool more = true;
  do {
    if (undelivered_.empty()) more = take_from_writer();
    undelivered_.erase(0, reader.running() ? write_available(to_reader_->write_end, undelivered_)
                                           : undelivered_.size());
  } while (more && undelivered_.empty() && !writer.running());
  if (!more && !writer.running()) to_reader_->write_end.close();
}

bool Channel::take_from_writer() {
  std::array<char, 1 << 16> chunk;
  const std::string_view bytes(chunk.data(), read_available(from_writer_.read_end, chunk));
  bytes_taken_ += bytes.size();
  if (transcript_ != nullptr) {
    transcript_->record(mark_, bytes);
    undelivered_ = bytes;
  }
  return !bytes.empty();
}

}  // namespace judge

// Helpers for file I/O, and RAII wrappers for descriptors, pipes and temporary directories.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace judge {

// Throws Error("cannot ACTION: what errno says").
[[noreturn]] void throw_system_error(const std::string& action);

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  void close();
  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

struct Pipe {
  enum class Kind { kOneWay, kTwoWay };  // Each end of a two-way pipe can be read and written.

  Pipe() : Pipe(Kind::kOneWay) {}
  explicit Pipe(Kind kind);

  Descriptor read_end;
  Descriptor write_end;
};

void set_nonblocking(const Descriptor& descriptor);

Descriptor open_for_reading(const std::string& path);
Descriptor open_for_writing(const std::string& path);

// Throws TestFileError unless `path` is a readable regular file.
Descriptor open_test_file(const std::string& path);

// Reads from a non-blocking pipe. Returns the number of bytes read, which is 0 if the pipe is empty
// or closed, or on an error.
std::size_t read_available(const Descriptor& pipe, std::span<char> buffer);

std::size_t bytes_waiting(const Descriptor& pipe);

// Writes as much as fits into a non-blocking pipe, and returns the number of bytes written.
std::size_t write_available(const Descriptor& pipe, std::string_view bytes);

// Blocks until it can read some bytes, and returns their number, which is 0 only at the end of the
// file. On an error, throws TestFileError with `name` in its message.
std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& name);

// Returns the first `size` bytes of a file or fewer, or an empty string if it cannot be read.
std::string read_start(const std::string& path, std::size_t size);

// Throws Error if the write fails, with `what` as the file's name in the message.
void write_all(int descriptor, std::string_view bytes, const std::string& what);

// Returns the file offset, which duplicated and inherited descriptors share. Returns 0 for a pipe.
std::int64_t position_in(int descriptor);

bool has_bytes(int descriptor);

// Metadata for detecting changes: a file's stamp changes when it is written, replaced or removed.
struct Stamp {
  std::uint64_t device = 0, inode = 0;
  std::int64_t size = -1;  // -1 if the file is missing or not a regular file.
  std::int64_t written_nanoseconds = 0;

  bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const std::string& path);

// Returns the modification time of a file or directory, or 0 if it does not exist.
std::int64_t modified_nanoseconds(const std::string& path);

// Returns the current time in nanoseconds since the epoch, for comparing with modification times.
std::int64_t nanoseconds_now();

// The kernel takes modification times from a coarse clock, which may lag by this many nanoseconds.
constexpr std::int64_t kFileClockLag = 10'000'000;

// Sleeps until any new write is sure to get a modification time later than `nanoseconds`.
void wait_for_file_clock(std::int64_t nanoseconds);

bool is_disk_full(const std::string& folder);

// $TMPDIR, or else /tmp.
std::string temporary_root();

// Creates a private directory under temporary_root(), whose name starts with `stem`. Returns its
// path.
std::string make_temporary_folder(const std::string& stem);

// A private directory under temporary_root(). The first call of `path_of` creates it, and the
// destructor removes it with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path_of(std::string_view name);

 private:
  std::string path_;
};

}  // namespace judge

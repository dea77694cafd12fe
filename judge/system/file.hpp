// Descriptors, pipes and temporary folders that clean up after themselves.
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

// Takes what a non-blocking pipe holds, which may be nothing.
std::size_t read_available(const Descriptor& pipe, std::span<char> buffer);

std::size_t bytes_waiting(const Descriptor& pipe);

// Gives a non-blocking pipe what it has room for, and returns the count.
std::size_t write_available(const Descriptor& pipe, std::string_view bytes);

// Waits for some bytes, and returns 0 only at the end. Throws TestFileError with the file's `name`.
std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& name);

// Up to `size` bytes from the start of a file, or nothing if it cannot be read.
std::string read_start(const std::string& path, std::size_t size);

// `what` names the file for an error.
void write_all(int descriptor, std::string_view bytes, const std::string& what);

// How far a file has been read through this descriptor and its copies. 0 for a pipe.
std::int64_t position_in(int descriptor);

bool has_bytes(int descriptor);

// A file's stamp changes when it is written, replaced or removed.
struct Stamp {
  std::uint64_t device = 0, inode = 0;
  std::int64_t size = -1;  // -1 if it is no regular file.
  std::int64_t written_nanoseconds = 0;

  bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const std::string& path);

// When a file or a folder was last written, or 0 if it does not exist.
std::int64_t modified_nanoseconds(const std::string& path);

// The present time, in the unit of a stamp.
std::int64_t nanoseconds_now();

// Files get their times from a clock that may lag by this much.
constexpr std::int64_t kFileClockLag = 10'000'000;

// Returns once any file that is written from then on gets a later time than the given one.
void wait_for_file_clock(std::int64_t nanoseconds);

bool is_disk_full(const std::string& folder);

// $TMPDIR, or else /tmp.
std::string temporary_root();

// A private folder there, made at its first use.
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

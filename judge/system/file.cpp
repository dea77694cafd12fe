#include "system/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <thread>

#include "system/error.hpp"

namespace judge {
namespace {

// Call after a failed read or write. If the error is temporary, waits until the descriptor is ready
// and returns true. The judge may inherit standard streams that are non-blocking.
bool wait_to_retry(int descriptor, short event) {
  if (errno != EAGAIN && errno != EINTR) return false;
  pollfd entry{descriptor, event, 0};
  poll(&entry, 1, -1);
  return true;
}

// Restores the owner's permissions on a directory tree, since a solution may have removed them.
void make_removable(const std::filesystem::path& folder) {
  std::error_code ignored;
  if (!is_directory(symlink_status(folder, ignored))) return;
  chmod(folder.c_str(), S_IRWXU);
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    make_removable(entry);
  }
}

std::int64_t written_time_in(const struct stat& status) {
#ifdef __APPLE__
  const timespec written = status.st_mtimespec;
#else
  const timespec written = status.st_mtim;
#endif
  return std::int64_t{written.tv_sec} * 1'000'000'000 + written.tv_nsec;
}

}  // namespace

void throw_system_error(const std::string& action) {
  throw Error("cannot " + action + ": " + std::strerror(errno));
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe::Pipe(Kind kind) {
  std::array<int, 2> ends{};
  const int failure =
      kind == Kind::kOneWay ? pipe(ends.data()) : socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  if (failure != 0) throw_system_error("make a pipe");
  for (const int end : ends) {
    // No other thread can fork before this, since the judge has none.
    fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

void set_nonblocking(const Descriptor& descriptor) {
  if (fcntl(descriptor.get(), F_SETFL, O_NONBLOCK) != 0) throw_system_error("set up a pipe");
}

Descriptor open_for_reading(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error("read " + path);
  return file;
}

Descriptor open_for_writing(const std::string& path) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_system_error("write " + path);
  return file;
}

Descriptor open_test_file(const std::string& path) {
  // Check the type first, because opening a FIFO would block until it has a writer.
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    throw TestFileError(path + " is not a regular file");
  }
  try {
    return open_for_reading(path);
  } catch (const Error& error) {
    throw TestFileError(error.what());
  }
}

std::size_t read_available(const Descriptor& pipe, std::span<char> buffer) {
  const ssize_t count = read(pipe.get(), buffer.data(), buffer.size());
  return count > 0 ? static_cast<std::size_t>(count) : 0;
}

std::size_t bytes_waiting(const Descriptor& pipe) {
  int count = 0;
  return ioctl(pipe.get(), FIONREAD, &count) == 0 ? static_cast<std::size_t>(count) : 0;
}

std::size_t write_available(const Descriptor& pipe, std::string_view bytes) {
  const ssize_t count = bytes.empty() ? 0 : write(pipe.get(), bytes.data(), bytes.size());
  return count > 0 ? static_cast<std::size_t>(count) : 0;
}

std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& name) {
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (!wait_to_retry(descriptor, POLLIN)) {
      throw TestFileError("cannot read " + name + ": " + std::strerror(errno));
    }
  }
}

std::string read_start(const std::string& path, std::size_t size) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string text;
  std::array<char, 4096> chunk;
  while (file && text.size() < size) {
    const ssize_t count =
        read(file.get(), chunk.data(), std::min(chunk.size(), size - text.size()));
    if (count <= 0) break;
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return text;
}

void write_all(int descriptor, std::string_view bytes, const std::string& what) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!wait_to_retry(descriptor, POLLOUT)) {
      throw_system_error("write " + what);
    }
  }
}

std::int64_t position_in(int descriptor) {
  return std::max<std::int64_t>(lseek(descriptor, 0, SEEK_CUR), 0);
}

bool has_bytes(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && status.st_size > 0;
}

Stamp stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {static_cast<std::uint64_t>(status.st_dev), status.st_ino, status.st_size,
          written_time_in(status)};
}

std::int64_t modified_nanoseconds(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? written_time_in(status) : 0;
}

std::int64_t nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void wait_for_file_clock(std::int64_t nanoseconds) {
  const std::int64_t age = nanoseconds_now() - nanoseconds;
  if (age < kFileClockLag && age > -kFileClockLag)
    std::this_thread::sleep_for(std::chrono::nanoseconds(kFileClockLag - age));
}

bool is_disk_full(const std::string& folder) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0 || (disk.f_flag & ST_RDONLY) != 0) return false;
  return (disk.f_blocks > 0 && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0) ||
         (disk.f_files > 0 && disk.f_ffree == 0);
}

std::string temporary_root() {
  const char* const variable = std::getenv("TMPDIR");
  return variable != nullptr && *variable != '\0' ? std::filesystem::absolute(variable).string()
                                                  : "/tmp";
}

std::string make_temporary_folder(const std::string& stem) {
  const std::string parent = temporary_root();
  std::string path = parent + '/' + stem + "-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw_system_error("make a folder in " + parent);
  return path;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (path_.empty()) return;
  if (std::filesystem::remove_all(path_, ignored); !ignored) return;
  make_removable(path_);
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::path_of(std::string_view name) {
  if (path_.empty()) path_ = make_temporary_folder("judge");
  return (path_ + "/").append(name);
}

}  // namespace judge

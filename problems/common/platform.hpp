// What fast programs ask of the system beyond standard C++. Defining CARDJUDGE_PORTABLE turns off
// every system call and vector instruction, in favour of their standard twins.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <string>

#include "errors.hpp"

#if !defined(CARDJUDGE_PORTABLE) && (defined(__unix__) || defined(__APPLE__))
#define CARDJUDGE_POSIX
#include <langinfo.h>
#include <unistd.h>

#include <clocale>
#elif !defined(CARDJUDGE_PORTABLE) && defined(_WIN32)
#define CARDJUDGE_WINDOWS
#include <fcntl.h>
#include <io.h>
#endif

// Not on Windows, where GCC misaligns 32-byte vectors on the stack.
#if defined(CARDJUDGE_POSIX) && defined(__x86_64__) && defined(__GNUC__) && !defined(__CYGWIN__)
#define CARDJUDGE_X86_VECTORS
#endif

namespace cardjudge {

[[noreturn]] inline void throw_io_error(const std::string& action) {
  throw IoError("cannot " + action + ": " + std::strerror(errno));
}

// Reads what has arrived, without waiting for `capacity` bytes. Returns 0 at the end of the file.
inline std::size_t read_some(std::FILE* file, char* buffer, std::size_t capacity) {
#ifdef CARDJUDGE_POSIX
  while (true) {
    const ssize_t count = ::read(fileno(file), buffer, capacity);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) throw_io_error("read the input");
  }
#else
  // fread would wait for a full buffer, so stop at each line's end.
  std::size_t count = 0;
  while (count < capacity) {
    const int byte = std::getc(file);
    if (byte == EOF) break;
    buffer[count++] = static_cast<char>(byte);
    if (byte == '\n' || byte == '\r') break;
  }
  if (std::ferror(file) != 0) throw_io_error("read the input");
  return count;
#endif
}

inline bool is_terminal([[maybe_unused]] std::FILE* file) {
#if defined(CARDJUDGE_POSIX)
  return isatty(fileno(file)) != 0;
#elif defined(CARDJUDGE_WINDOWS)
  return _isatty(_fileno(file)) != 0;
#else
  return false;
#endif
}

inline bool terminal_takes_utf8() {
#ifdef CARDJUDGE_POSIX
  std::setlocale(LC_CTYPE, "");
  return std::strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
#else
  return false;
#endif
}

// In text mode, Windows would silently end the input at a Ctrl-Z byte.
inline void read_as_bytes([[maybe_unused]] std::FILE* file) {
#ifdef CARDJUDGE_WINDOWS
  if (!is_terminal(file)) _setmode(_fileno(file), _O_BINARY);
#endif
}

}  // namespace cardjudge

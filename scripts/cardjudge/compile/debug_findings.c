// Linked into a --debug program. When a sanitizer or a failed check stops the program, this prints
// the innermost file and line of the user's code as the last line of standard error.
#define _GNU_SOURCE  // NOLINT(readability-*): the C library's name.
#include <dlfcn.h>
#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Leaks do not matter in a contest. The quarantine is small so that freed memory does not count
// against the memory limit. The last two options find a pointer to a local variable of a function
// that has returned. Their pool of frames is small, because deep recursion is slow with a large
// one.
const char* __asan_default_options(void) {
  return "detect_leaks=0:print_legend=0:quarantine_size_mb=16:"
         "detect_stack_use_after_return=1:max_uar_stack_size_log=16";
}

const char* __ubsan_default_options(void) {  // NOLINT(readability-*): the sanitizer's name.
  return "abort_on_error=1:print_summary=0";
}

// NOLINTBEGIN(bugprone-signal-handler): the signal is from abort or a trap, and the program is
// ending.

// Whether the code at this address is in the program itself, and not in a shared library.
static int is_in_program(const void* address) {
  static const char in_program = 0;
  Dl_info theirs;
  Dl_info ours;
  return dladdr(address, &theirs) && dladdr(&in_program, &ours) &&
         theirs.dli_fbase == ours.dli_fbase;
}

// Whether a place such as "a.cpp:17" is a line of a C or C++ source, and not of a header.
static int is_in_source(const char* place) {
  static const char* const endings[] = {".c:", ".cc:", ".cpp:", ".cxx:", ".c++:"};
  const char* const dot = strrchr(place, '.');
  for (size_t index = 0; dot != NULL && index < sizeof endings / sizeof *endings; ++index) {
    const size_t length = strlen(endings[index]);
    if (strncasecmp(dot, endings[index], length) == 0) return dot[length] != '0';
  }
  return 0;
}

static int is_users(const char* place, const void* address) {
  // macOS gives a file's name without its folder. The library's headers then look like the user's,
  // so only a source counts.
  if (strchr(place, '/') == NULL) return is_in_source(place) && is_in_program(address);
  return place[0] == '/' && strncmp(place, "/usr/", 5) != 0 && strncmp(place, "/build/", 7) != 0 &&
         strstr(place, "/include/c++/") == NULL;
}

static void print_crash_location(const char* cause) {
  void* frames[64];
  const int count = backtrace(frames, 64);
  for (int frame = 0; frame < count; ++frame) {
    char places[4096] = "";  // A string for each inlined call, then an empty string.
    __sanitizer_symbolize_pc(frames[frame], "%s:%l", places, sizeof places - 2);
    for (const char* place = places; *place != '\0'; place += strlen(place) + 1) {
      if (!is_users(place, frames[frame])) continue;
      const char* const slash = strrchr(place, '/');
      fprintf(stderr, "%s at %s\n", cause, slash != NULL ? slash + 1 : place);
      return;
    }
  }
}

// NOLINTEND(bugprone-signal-handler)

static void on_sanitizer_error(void) {
  print_crash_location(__asan_report_present() ? __asan_get_report_description() : "stopped");
}

static void on_abort(int number) {
  print_crash_location("stopped");
  signal(number, SIG_DFL);
  raise(number);
}

__attribute__((constructor(101))) static void install(void) {
  // Unwrapped, libstdc++'s message has its "Error:" among the first lines, which a report shows.
  setenv("GLIBCXX_DEBUG_MESSAGE_LENGTH", "10000", 0);
  __sanitizer_set_death_callback(on_sanitizer_error);
  signal(SIGABRT, on_abort);
  // A failed libc++ check traps, which raises SIGILL or SIGTRAP depending on the processor.
  signal(SIGILL, on_abort);
  signal(SIGTRAP, on_abort);
}

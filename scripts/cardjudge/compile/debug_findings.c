// Linked into a --debug program. When a sanitizer or a failed check stops the program, this prints
// the innermost file and line of the user's code as the last line of standard error.
#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

// Leaks do not matter in a contest. The quarantine is small so that freed memory does not count
// against the memory limit.
const char* __asan_default_options(void) {
  return "detect_leaks=0:print_legend=0:quarantine_size_mb=16";
}

const char* __ubsan_default_options(void) {  // NOLINT(readability-*): the sanitizer's name.
  return "abort_on_error=1:print_summary=0";
}

static int is_user_file(const char* place) {
  return place[0] == '/' && strncmp(place, "/usr/", 5) != 0 && strncmp(place, "/build/", 7) != 0 &&
         strstr(place, "/include/c++/") == NULL;
}

// NOLINTBEGIN(bugprone-signal-handler): the signal is from abort or a trap, and the program is
// ending.
static void print_crash_location(const char* cause) {
  void* frames[64];
  const int count = backtrace(frames, 64);
  for (int frame = 0; frame < count; ++frame) {
    char places[4096] = "";  // A string for each inlined call, then an empty string.
    __sanitizer_symbolize_pc(frames[frame], "%s:%l", places, sizeof places - 2);
    for (const char* place = places; *place != '\0'; place += strlen(place) + 1) {
      if (!is_user_file(place)) continue;
      fprintf(stderr, "%s at %s\n", cause, strrchr(place, '/') + 1);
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
  __sanitizer_set_death_callback(on_sanitizer_error);
  signal(SIGABRT, on_abort);
  // A failed libc++ check traps, which raises SIGILL or SIGTRAP depending on the processor.
  signal(SIGILL, on_abort);
  signal(SIGTRAP, on_abort);
}

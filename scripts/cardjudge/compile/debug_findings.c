// Linked into a --debug program. When it dies of a sanitizer's finding or a failed check, the
// last line of standard error names the nearest place in the person's own code.
#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

// Leaks are no fault in a contest, and freed memory must not count against the limit.
const char* __asan_default_options(void) {
  return "detect_leaks=0:print_legend=0:quarantine_size_mb=16";
}

const char* __ubsan_default_options(void) {  // NOLINT(readability-*): the sanitizer's name.
  return "abort_on_error=1:print_summary=0";
}

static int is_own_file(const char* place) {
  return place[0] == '/' && strncmp(place, "/usr/", 5) != 0 && strncmp(place, "/build/", 7) != 0 &&
         strstr(place, "/include/c++/") == NULL;
}

// NOLINTBEGIN(bugprone-signal-handler): the signal is from abort or a trap, and the program is
// ending.
static void name_the_place(const char* cause) {
  void* frames[64];
  const int count = backtrace(frames, 64);
  for (int frame = 0; frame < count; ++frame) {
    char places[4096] = "";  // One for each inlined call, and then an empty one.
    __sanitizer_symbolize_pc(frames[frame], "%s:%l", places, sizeof places - 2);
    for (const char* place = places; *place != '\0'; place += strlen(place) + 1) {
      if (!is_own_file(place)) continue;
      fprintf(stderr, "%s at %s\n", cause, strrchr(place, '/') + 1);
      return;
    }
  }
}

// NOLINTEND(bugprone-signal-handler)

static void on_finding(void) {
  name_the_place(__asan_report_present() ? __asan_get_report_description() : "stopped");
}

static void on_abort(int number) {
  name_the_place("stopped");
  signal(number, SIG_DFL);
  raise(number);
}

__attribute__((constructor(101))) static void install(void) {
  __sanitizer_set_death_callback(on_finding);
  signal(SIGABRT, on_abort);
  // libc++ ends a failed check with a trap, which is one of these by the processor.
  signal(SIGILL, on_abort);
  signal(SIGTRAP, on_abort);
}

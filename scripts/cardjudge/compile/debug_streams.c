// Linked into every --debug program. Many solution templates open local files such as input.txt
// when LOCAL is defined or ONLINE_JUDGE is not. These functions replace the C library's fopen and
// freopen, so that such a program still reads the test and writes to the judge.
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE  // NOLINT(readability-*): the C library's name.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// Whether the file's extension, or its name without .txt, is one of the two words, in any case. For
// "in" and "input", this matches a.in, IN.TXT and data/input.txt.
static int is_named_for(const char* path, const char* word, const char* longer_word) {
  const char* const slash = strrchr(path, '/');
  const char* const name = slash != NULL ? slash + 1 : path;
  const char* const dot = strrchr(name, '.');
  if (dot != NULL && strcasecmp(dot, ".txt") != 0) {
    return strcasecmp(dot + 1, word) == 0 || strcasecmp(dot + 1, longer_word) == 0;
  }
  const size_t length = dot != NULL ? (size_t)(dot - name) : strlen(name);
  return (length == strlen(word) && strncasecmp(name, word, length) == 0) ||
         (length == strlen(longer_word) && strncasecmp(name, longer_word, length) == 0);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc uses reserved names.

// C++ file streams call this function too.
FILE* fopen(const char* path, const char* mode) {
  const int is_both = strchr(mode, '+') != NULL;  // As for an fstream.
  if ((mode[0] == 'r' || is_both) &&
      (is_named_for(path, "in", "input") || is_named_for(path, "inp", "inp")))
    return fdopen(dup(STDIN_FILENO), "r");
  if ((mode[0] != 'r' || is_both) && is_named_for(path, "out", "output"))
    return fdopen(dup(STDOUT_FILENO), "w");
  FILE* (*const real)(const char*, const char*) = dlsym(RTLD_NEXT, "fopen");
  return real(path, mode);
}

FILE* freopen(const char* path, const char* mode, FILE* stream) {
  if (stream == stdin || stream == stdout || stream == stderr) return stream;
  FILE* (*const real)(const char*, const char*, FILE*) = dlsym(RTLD_NEXT, "freopen");
  return real(path, mode, stream);
}

#ifdef __GLIBC__
FILE* fopen64(const char* path, const char* mode) {
  return fopen(path, mode);
}

FILE* freopen64(const char* path, const char* mode, FILE* stream) {
  return freopen(path, mode, stream);
}
#endif

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// If the problem has an output file, redirect standard output to it, because the functions above
// send the program's writes to standard output.
__attribute__((constructor(101))) static void open_output_file(void) {
  const char* const name = getenv("CARDJUDGE_OUTPUT_FILE");
  if (name != NULL) dup2(open(name, O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO);
}

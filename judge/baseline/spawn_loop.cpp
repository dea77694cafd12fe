// A benchmark baseline: only starts the program on each input and waits for it, which is the least
// that any judge must do.
// Usage: spawn_loop PROGRAM INPUT...
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv, char** environment) {
  char* const arguments[] = {argv[1], nullptr};
  for (int input = 2; input < argc; ++input) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, argv[input], O_RDONLY, 0);
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, argv[1], &actions, nullptr, arguments, environment) != 0) return 2;
    if (waitpid(child, &status, 0) != child || status != 0) return 1;
    posix_spawn_file_actions_destroy(&actions);
  }
  return 0;
}

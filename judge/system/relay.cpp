// The pipe carries one byte when the program starts, and then the number of a fatal signal.
#include "system/relay.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "system/command.hpp"

namespace judge {

int run_and_relay_end(const std::vector<std::string>& words) {
  const auto tell = [](int byte) {
    write_all(kRelayDescriptor, std::string(1, static_cast<char>(byte)), "to the judge outside");
  };
  fcntl(kRelayDescriptor, F_SETFD, FD_CLOEXEC);
  const Command command = find_command(words);
  tell(0);
  const pid_t child = spawn(command, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw_system_error("wait for " + words[0]);
  }
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  tell(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

RelayedEnd read_relayed_end(const Descriptor& pipe) {
  std::array<char, 2> bytes{};
  const std::size_t count = read_available(pipe, bytes);
  return {count >= 1, count == 2 ? std::optional<int>(bytes[1]) : std::nullopt};
}

}  // namespace judge

// The pipe carries one byte when the program starts, and a RelayedEnd when it has ended.
#include "system/relay.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "system/command.hpp"

namespace judge {

int run_and_relay_end(const std::vector<std::string>& words) {
  const auto tell = [](std::string_view bytes) {
    write_all(kRelayDescriptor, bytes, "to the judge outside");
  };
  fcntl(kRelayDescriptor, F_SETFD, FD_CLOEXEC);
  const Command command = find_command(words);
  tell("s");
  const pid_t child = spawn(command, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw_system_error("wait for " + words[0]);
  }
  RelayedEnd end{.started = true, .input_read = position_in(STDIN_FILENO)};
  if (WIFSIGNALED(status)) end.signal = WTERMSIG(status);
  tell({reinterpret_cast<const char*>(&end), sizeof end});
  return end.signal ? 128 + *end.signal : WEXITSTATUS(status);
}

RelayedEnd read_relayed_end(const Descriptor& pipe) {
  std::array<char, 1 + sizeof(RelayedEnd)> bytes{};
  const std::size_t count = read_available(pipe, bytes);
  RelayedEnd end{.started = count > 0};
  if (count == bytes.size()) std::memcpy(&end, &bytes[1], sizeof end);
  return end;
}

}  // namespace judge

// The messages on the channel, in order:
// 1. The relay sends one byte when the sandbox is ready.
// 2. The judge sends one byte when it has started timing.
// 3. The relay sends a RelayedEnd when the program has ended.
// 4. The sandbox's shell sends one byte if the program did not write its output file.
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
  std::array<char, 1> go{};
  read_some(kRelayDescriptor, go, "from the judge outside");
  const pid_t child = spawn(command, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw_system_error("wait for " + words[0]);
  }
  RelayedEnd end{.input_read = position_in(STDIN_FILENO)};
  if (WIFSIGNALED(status)) end.signal = WTERMSIG(status);
  tell({reinterpret_cast<const char*>(&end), sizeof end});
  return end.signal ? 128 + *end.signal : WEXITSTATUS(status);
}

bool is_relay_ready(const Descriptor& channel) {
  std::array<char, 1> byte{};
  return read_available(channel, byte) > 0;
}

void let_relay_start(const Descriptor& channel) {
  write_all(channel.get(), "g", "to the sandbox");
}

RelayedEnd read_relayed_end(const Descriptor& channel) {
  std::array<char, sizeof(RelayedEnd) + 1> bytes{};
  const std::size_t count = read_available(channel, bytes);
  RelayedEnd end;
  if (count >= sizeof end) std::memcpy(&end, bytes.data(), sizeof end);
  end.lacks_output_file = count > sizeof end;
  return end;
}

}  // namespace judge

#include "system/command.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "system/error.hpp"
#include "system/file.hpp"
#include "system/relay.hpp"

namespace judge {
namespace {

// True if `path` is an executable regular file. Otherwise errno holds the reason.
bool is_runnable(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  errno = S_ISDIR(status.st_mode) ? EISDIR : EACCES;
  return S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

// Runs in the child: sets up its streams and calls exec. On failure, writes errno to
// `failure_pipe`. After vfork the child shares its parent's memory, so this must only make system
// calls.
[[noreturn]] void exec_child(const Command& command, char* const* arguments, Streams streams,
                             int failure_pipe) {
  // With a new process group, one kill reaches all the program's processes, and the program's
  // kill(0, ...) does not reach the judge.
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (dup2(streams.input, STDIN_FILENO) >= 0 && dup2(streams.output, STDOUT_FILENO) >= 0 &&
      dup2(streams.errors, STDERR_FILENO) >= 0 &&
      (streams.relay < 0 ||
       (dup2(streams.relay, kRelayDescriptor) >= 0 && fcntl(kRelayDescriptor, F_SETFD, 0) == 0)) &&
      (command.folder.empty() || chdir(command.folder.c_str()) == 0)) {
    execv(command.path.c_str(), arguments);
  }
  const auto cause = static_cast<char>(errno);
  _exit(write(failure_pipe, &cause, 1) == 1 ? 127 : 126);
}

}  // namespace

Command find_command(std::vector<std::string> words) {
  const std::string name = words.at(0);
  if (name.find('/') != std::string::npos) {
    if (!is_runnable(name)) throw_system_error("start " + name);
    return {name, std::move(words)};
  }
  const char* const variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::string path = (folder.empty() ? "." : folder) + "/" + name;
    if (is_runnable(path)) return {path, std::move(words)};
  }
  throw Error("cannot start " + name + ": no such command in PATH" +
              (is_runnable(name) ? "; did you mean ./" + name + "?" : ""));
}

std::vector<std::string> split_words(const std::string& text) {
  wordexp_t expansion{};
  const int failure = wordexp(text.c_str(), &expansion, WRDE_NOCMD | WRDE_UNDEF);
  if (failure != 0) {
    const char* cause = "a quote or a bracket is not closed";
    if (failure == WRDE_BADVAL) cause = "it uses a variable that is not set";
    if (failure == WRDE_CMDSUB) cause = "no shell runs it, so it cannot substitute a command";
    if (failure == WRDE_BADCHAR) cause = "no shell runs it, so any of |&;<>(){} must be quoted";
    throw Error("cannot split the command '" + text + "': " + cause);
  }
  std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
  wordfree(&expansion);
  if (words.empty()) throw Error("the command '" + text + "' is empty");
  return words;
}

pid_t spawn(const Command& command, Streams streams, const Limits& limits) {
  std::vector<char*> arguments;
  arguments.reserve(command.words.size() + 1);
  for (const std::string& word : command.words) {
    arguments.push_back(const_cast<char*>(word.c_str()));
  }
  arguments.push_back(nullptr);

  Pipe failure;  // A successful exec closes this pipe without writing to it.
  const pid_t child = platform().start_child(
      limits, [&] { exec_child(command, arguments.data(), streams, failure.write_end.get()); });
  const std::string& name = command.words[0];
  if (child < 0) throw_system_error("start " + name);
  failure.write_end.close();
  std::array<char, 1> reported{};
  if (read_some(failure.read_end.get(), reported, "from " + name) == 0) return child;
  waitpid(child, nullptr, 0);
  const int cause = static_cast<unsigned char>(reported[0]);
  if (cause == ENOEXEC) throw StartError(name, "it is not a program and has no #! line");
  if (cause == ENOENT && is_runnable(command.path)) {
    throw StartError(name, "its interpreter is missing, or its #! line ends in CRLF");
  }
  throw StartError(name, std::strerror(cause));
}

}  // namespace judge

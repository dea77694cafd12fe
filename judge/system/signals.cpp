#include "system/signals.hpp"

#include <csignal>
#include <map>

namespace judge {

std::string describe_signal(int number) {
  static const std::map<int, const char*> kNames = {
      {SIGABRT, "SIGABRT (Aborted)"},
      {SIGALRM, "SIGALRM (Alarm clock)"},
      {SIGBUS, "SIGBUS (Bus error)"},
      {SIGFPE, "SIGFPE (Floating point exception)"},
      {SIGHUP, "SIGHUP (Hangup)"},
      {SIGILL, "SIGILL (Illegal instruction)"},
      {SIGINT, "SIGINT (Interrupt)"},
      {SIGKILL, "SIGKILL (Killed)"},
      {SIGPIPE, "SIGPIPE (Broken pipe)"},
      {SIGPROF, "SIGPROF (Profiling timer expired)"},
      {SIGQUIT, "SIGQUIT (Quit)"},
      {SIGSEGV, "SIGSEGV (Segmentation fault)"},
      {SIGSYS, "SIGSYS (Bad system call)"},
      {SIGTERM, "SIGTERM (Terminated)"},
      {SIGTRAP, "SIGTRAP (Trace/breakpoint trap)"},
      {SIGUSR1, "SIGUSR1 (User defined signal 1)"},
      {SIGUSR2, "SIGUSR2 (User defined signal 2)"},
      {SIGVTALRM, "SIGVTALRM (Virtual timer expired)"},
      {SIGXCPU, "SIGXCPU (CPU time limit exceeded)"},
      {SIGXFSZ, "SIGXFSZ (File size limit exceeded)"},
  };
  return kNames.contains(number) ? kNames.at(number) : std::to_string(number);
}

}  // namespace judge

// Stands in for TopCoder's harness. As there, each case gets a new process and a new object, and
// what the class prints is no part of its answer.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <vector>

namespace topcoder_driver {

using Hand = std::vector<int>;
using Points = int;

Points call_class(const Hand& hand);

// Ends the driver the way that the case ended, unless that was well.
void run_case(const Hand& hand) {
  const pid_t child = fork();
  if (child == 0) {
    const int answers = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    dprintf(answers, "%d\n", call_class(hand));
    std::fflush(stdout);
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) _exit(1);
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  if (status != 0) _exit(WEXITSTATUS(status));
}

}  // namespace topcoder_driver

int main() {
  // All is read first, since a case that calls exit would move the shared place in the input.
  std::vector<int> cards;
  for (int card = 0; std::scanf("%d", &card) == 1;) {
    cards.push_back(card);
  }
  for (auto first = cards.begin(); cards.end() - first >= 13; first += 13) {
    topcoder_driver::run_case({first, first + 13});
  }
}

// The class comes last, so that its macros change nothing above. It may have a main for its tests.
#ifndef TOPCODER_CLASS
#define TOPCODER_CLASS "topcoder.hpp"
#endif
#define main topcoder_own_main
#include TOPCODER_CLASS

topcoder_driver::Points topcoder_driver::call_class(const Hand& topcoder_hand) {
  Hand topcoder_copy = topcoder_hand;  // NOLINT(performance-*): the class may take a reference.
  return (new BridgePts())->pointValue(topcoder_copy);  // NOLINT(clang-analyzer-*): then it exits.
}

// How checkers and interactors are called, and what their exit codes mean: testlib's way and
// ICPC's.
#pragma once

#include <string>

#include "run/job.hpp"
#include "run/result.hpp"
#include "run/setup.hpp"
#include "system/file.hpp"
#include "system/process.hpp"

namespace judge {

// One test's dealings with the checker and the interactor. Its files go when it does.
class Jury {
 public:
  Jury(const JurySetup& setup, const Job& job) : setup_(setup), job_(job) {}

  // Where the checker finds the output, and where a testlib interactor leaves it.
  std::string output_path() { return folder_.path_of("output"); }

  Ruling run_checker();

  Command interactor_command();

  // Precondition: the interactor has ended.
  Ruling ruling_of_interactor(const Process& interactor) {
    return ruling_of("interactor", interactor);
  }

  Feedback feedback();

 private:
  Command complete(Command command, std::vector<std::string> testlib_files);
  Ruling ruling_of(const std::string& role, const Process& process, std::string_view printed = {});
  std::string answer_or_empty_file() const;

  const JurySetup& setup_;
  const Job& job_;
  TemporaryFolder folder_;
};

}  // namespace judge

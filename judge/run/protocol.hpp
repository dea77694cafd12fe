// How checkers and interactors are called, and what their exit codes mean, in the testlib and ICPC
// protocols.
#pragma once

#include <string>

#include "run/job.hpp"
#include "run/result.hpp"
#include "run/setup.hpp"
#include "system/file.hpp"
#include "system/process.hpp"

namespace judge {

// Runs the checker and interprets the interactor's result for one test. "Output validator" is
// ICPC's term for both programs. The destructor removes their temporary files.
class OutputValidator {
 public:
  OutputValidator(const ValidatorSetup& setup, const Job& job) : setup_(setup), job_(job) {}

  // Returns the path of the file that the checker reads as the output, and that a testlib
  // interactor writes.
  std::string output_path() { return folder_.path_of("output"); }

  Ruling run_checker();

  Command interactor_command();

  // Precondition: the interactor has ended.
  Ruling ruling_of_interactor(const Process& interactor) {
    return ruling_of("interactor", interactor);
  }

  Feedback feedback();

 private:
  Command with_arguments(Command command, std::vector<std::string> testlib_files);
  Ruling ruling_of(const std::string& role, const Process& process, std::string_view printed = {});
  std::string answer_or_empty_file() const;

  const ValidatorSetup& setup_;
  const Job& job_;
  TemporaryFolder folder_;
};

}  // namespace judge

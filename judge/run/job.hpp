// The messages between the judge and a worker, and the functions with which a worker runs a test.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "run/result.hpp"
#include "run/setup.hpp"
#include "run/working_folder.hpp"

namespace judge {

struct Job {
  std::size_t index = 0;  // The test's index in judging order. The Reply repeats it.
  std::string input;
  std::string answer;     // Empty if there is none.
  std::string save_path;  // Empty if the output is not kept.
};

struct Reply {
  std::size_t index = 0;
  Result result = {};
  std::string fatal_error = {};  // If not empty, the run ends with this message.
  bool cannot_start = false;     // True if that error is a failure to start the solution.
};

// Runs the solution on the input file, and compares its output or passes it to the checker.
Result run_batch_test(const Setup& setup, const Job& job, WorkingFolder& folder);

// Runs the solution connected to an interactor.
Result run_interactive_test(const Setup& setup, const Job& job, WorkingFolder& folder);

// For --own-streams: runs the solution on the judge's standard streams. The output is not judged,
// so the verdict is MLE, TLE, RE or NA.
Result run_on_own_streams(const Setup& setup, const Job& job, WorkingFolder& folder);

std::string encode(const Job& job);
std::string encode(const Reply& reply);
Job decode_job(std::string_view bytes);
Reply decode_reply(std::string_view bytes);

}  // namespace judge

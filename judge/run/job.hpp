// One test, as it passes between the judge and the job slot that runs it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "run/result.hpp"
#include "run/setup.hpp"
#include "run/working_folder.hpp"

namespace judge {

struct Job {
  std::size_t index = 0;
  std::string input;
  std::string answer;     // Empty if there is none.
  std::string save_path;  // Empty if the output is not kept.
};

struct Reply {
  std::size_t index = 0;
  Result result = {};
  std::string fatal_error = {};  // If not empty, the run ends with this message.
  bool cannot_start = false;     // That error is the solution's own.
};

// The solution reads a file, and its output is then compared or checked.
Result run_batch_test(const Setup& setup, const Job& job, WorkingFolder& folder);

// The solution talks with an interactor.
Result run_interactive_test(const Setup& setup, const Job& job, WorkingFolder& folder);

// Whoever called the judge talks with the solution, so only its limits and its end are judged.
Result run_on_own_streams(const Setup& setup, const Job& job, WorkingFolder& folder);

std::string encode(const Job& job);
std::string encode(const Reply& reply);
Job decode_job(std::string_view bytes);
Reply decode_reply(std::string_view bytes);

}  // namespace judge

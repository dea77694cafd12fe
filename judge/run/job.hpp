// What passes between the judge and its job slots.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "result.hpp"

namespace judge {

struct Job {
  std::size_t index = 0;
  std::string input;
  std::string answer;     // Empty if there is none.
  std::string save_path;  // Empty if the output is not kept.
};

struct Reply {
  std::size_t index = 0;
  Result result;
  std::string fatal_error;  // If not empty, the run ends with this message.
};

std::string encode(const Job& job);
std::string encode(const Reply& reply);
Job decode_job(std::string_view bytes);
Reply decode_reply(std::string_view bytes);

}  // namespace judge

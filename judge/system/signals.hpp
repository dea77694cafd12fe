#pragma once

#include <string>

namespace judge {

// "SIGSEGV (Segmentation fault)", in the same words on every system, or else just the number.
std::string describe_signal(int number);

}  // namespace judge

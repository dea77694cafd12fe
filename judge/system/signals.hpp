#pragma once

#include <string>

namespace judge {

// Returns text such as "SIGSEGV (Segmentation fault)", or just the number for an unknown signal.
// Unlike strsignal, it gives the same text on every system.
std::string describe_signal(int number);

}  // namespace judge

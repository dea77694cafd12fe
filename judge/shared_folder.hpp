// Detects scratch files. Without --fresh-dir, parallel tests all run in the current directory, so
// the runs of a solution that writes tmp.txt overwrite each other's data.
#pragma once

#include <cstdint>
#include <string>

namespace judge {

// Returns the path of a file or directory under the current directory that was modified after the
// given time, or an empty string if there is none. Ignores the files that the judge writes: its
// redirected standard output and error, and saved outputs. The search is breadth-first, and stops
// after 20,000 entries.
std::string written_since(std::int64_t nanoseconds, bool saves_outputs);

}  // namespace judge

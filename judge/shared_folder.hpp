// Without --fresh-dir, tests that run at the same time share the caller's folder. A solution that
// keeps a scratch file there then disturbs its other runs.
#pragma once

#include <cstdint>
#include <string>

namespace judge {

// Returns a file or folder below the current folder that was written after the given time, or an
// empty string. What the judge itself writes does not count. It looks at the nearest 20,000
// entries.
std::string written_since(std::int64_t nanoseconds, bool saves_outputs);

}  // namespace judge

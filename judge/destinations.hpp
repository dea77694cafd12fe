// Chooses and checks the paths of reports and saved outputs before any test starts, so that a run
// cannot overwrite the user's files by mistake.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "discovery/discovery.hpp"
#include "options.hpp"

namespace judge {

// Throws Error unless a report may be written to `path`. The scripts use this check too. An
// existing file may be replaced only if its name ends in `suffix` (such as ".json"), or if it is
// empty, a pipe, a device or an earlier report. A file that the run uses is never replaced.
void check_report_path(const std::string& path, std::string_view suffix, const Options& options,
                       const std::vector<Test>& tests);

// Replaces a regular file atomically, so a failed write leaves the old file intact. A pipe or a
// device is written directly.
void write_report(const std::string& path, std::string_view text);

// Returns the path at which each test's output is saved, and creates the directories. Without
// --save-output, every path is an empty string.
std::vector<std::string> prepare_save_paths(const Options& options, const std::vector<Test>& tests);

}  // namespace judge

// The files that a run writes, chosen and checked before any test starts, so that none of them can
// replace something of the user's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "discovery/discovery.hpp"
#include "options.hpp"

namespace judge {

// The one rule for every report, the scripts' too. It may replace a file with its own `ending`, an
// empty file, a pipe or device, or an earlier report, but nothing that the run uses. Throws Error.
void check_report_path(const std::string& path, std::string_view ending, const Options& options,
                       const std::vector<Test>& tests);

// A failed write leaves the earlier file whole.
void write_report(const std::string& path, std::string_view text);

// Where each test's output goes, with the folders made. The paths are empty without --save-output.
std::vector<std::string> prepare_save_paths(const Options& options, const std::vector<Test>& tests);

}  // namespace judge

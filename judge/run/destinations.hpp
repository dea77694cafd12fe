// The files that a run writes, chosen and checked before any test starts, so that none of them can
// replace a test or a program.
#pragma once

#include <string>
#include <vector>

#include "discovery.hpp"
#include "options.hpp"

namespace judge {

// Throws Error if the JSON report could not be written, or would replace a file that the run uses.
void check_report_path(const Options& options, const std::vector<Test>& tests);

// Where each test's output goes, with the folders made. The paths are empty without --save-output.
std::vector<std::string> prepare_save_paths(const Options& options, const std::vector<Test>& tests);

}  // namespace judge

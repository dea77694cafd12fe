// The settings that all tests of a run share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/compare.hpp"
#include "system/command.hpp"
#include "system/process.hpp"

namespace judge {

enum class Protocol { kTestlib, kIcpc };

// The settings for the checker and the interactor.
struct ValidatorSetup {
  std::optional<Command> checker;
  std::optional<Command> interactor;
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::kTestlib;
  double seconds = 60;
  std::optional<double> full_points;
};

struct FolderSetup {
  bool fresh = false;
  bool keeps_words = false;  // --keep-words: do not make the command's arguments absolute.
  std::vector<std::string> copies;
  std::string input_file;  // Empty without --input-file.
  // Empty without --output-file.
  std::string output_file;
};

struct Setup {
  Command solution;
  Limits limits{.cpu_seconds = 2, .memory_kib = 256 << 10};
  std::int64_t output_limit_bytes = 64 << 20;
  FolderSetup folder;
  Comparison comparison;
  ValidatorSetup validator;
  std::vector<std::string> out_of_memory_texts;
  bool input_as_arguments = false;
  bool own_streams = false;
  bool verbose = false;
  bool details = false;
};

}  // namespace judge

// What all fast programs share: options, --help, reading records, errors and exit codes.
#pragma once

#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "errors.hpp"
#include "line_reader.hpp"
#include "list.hpp"
#include "output.hpp"
#include "text.hpp"

namespace cardjudge {

struct Manual {
  const char* name;
  const char* help;
  std::vector<std::string> flags = {};          // Options that stand alone.
  std::vector<std::string> value_options = {};  // Options that take a value.
};

// A reader of records: lines that hold more than blanks, a comment and separators.
class RecordReader : public LineReader {
 public:
  using LineReader::LineReader;

  // The record on a raw line, valid until the next call. Empty if the line holds none.
  std::string_view record_on(std::string_view line) {
    const std::string_view record = clean_line(line, storage_);
    return unquote(record).empty() ? std::string_view() : record;
  }

  // Like record_on, for a line typed at a terminal. There an arrow key sends control characters,
  // and advice on how to save a file would not help.
  std::string_view typed_record_on(std::string_view line) {
    try {
      return record_on(line);
    } catch (const InputError&) {
      throw InputError("that was not understood; type 'help' for the commands");
    }
  }

  bool next_record(std::string_view& record) {
    for (std::string_view line; next(line);) {
      record = record_on(line);
      if (!record.empty()) return true;
    }
    return false;
  }

 private:
  std::string storage_;
};

struct Program {
  explicit Program(const char* program_name) : name(program_name) {}

  std::optional<std::string> option(const std::string& option_name) const {
    const auto found = options.find(option_name);
    if (found == options.end()) return std::nullopt;
    return found->second;
  }

  // Says something on standard error, after the answers so far. It names the current line, if any.
  void remark(const std::string& message) {
    output.flush();
    const long long line = input.line_number();
    const std::string place = line > 0 ? "line " + std::to_string(line) + ": " : "";
    std::fprintf(stderr, "%s: %s%s\n", name, place.c_str(), message.c_str());
  }

  void remark_once(const std::string& message) {
    if (remarked.insert(message).second) remark(message);
  }

  const char* name;
  std::set<std::string> remarked;
  std::map<std::string, std::string> options;
  Output output{stdout};
  RecordReader input{stdin, &output};
};

inline std::map<std::string, std::string> parse_options(const Manual& manual, int argc,
                                                        char** argv) {
  const auto listed = [](const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  std::map<std::string, std::string> options;
  for (int index = 1; index < argc; ++index) {
    const std::string word = argv[index];
    const std::string name = word.substr(0, word.find('='));
    if (word == "--help" || word == "-h") return {{"--help", ""}};
    if (listed(manual.flags, word)) {
      options[word] = "";
    } else if (!listed(manual.value_options, name)) {
      throw UsageError("unknown argument '" + word + "'; input comes on standard input, as in '" +
                       manual.name + " < FILE'; see --help");
    } else if (name != word) {
      options[name] = word.substr(name.size() + 1);
    } else if (index + 1 < argc) {
      options[name] = argv[++index];
    } else {
      throw UsageError(name + " needs a value; see --help");
    }
  }
  return options;
}

// Returns the exit code: 0, 1 if the system failed, or 2 for bad input or a wrong call.
inline int run_program(const Manual& manual, int argc, char** argv, void (*solve)(Program&)) {
  const auto fail = [&manual](const std::exception& error, int exit_code) {
    std::fprintf(stderr, "%s: %s\n", manual.name, error.what());
    return exit_code;
  };
  try {
    Program program(manual.name);
    program.options = parse_options(manual, argc, argv);
    try {
      if (program.option("--help")) {
        program.output << manual.help;
      } else {
        solve(program);
      }
    } catch (const InputError& error) {
      program.remark(error.what());
      return 2;
    }
    program.output.flush();
    return 0;
  } catch (const UsageError& error) {
    return fail(error, 2);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace cardjudge

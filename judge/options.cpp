#include "options.hpp"

#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <string_view>

#include "compare/number.hpp"
#include "system/error.hpp"
#include "system/platform.hpp"
#include "text/escape.hpp"

namespace judge {

namespace {

struct Row {
  const char* name;
  std::string_view letter, value, help;
};

constexpr Row kRows[] = {
#include "options.inc"
};

// The getopt_long code of every option without a short form. It is above any character.
constexpr int kLongOnly = 1000;
constexpr const char* kSeeHelp = "; see judge --help";

// An option as given on the command line. The accessors throw Error if its value is invalid.
struct Setting {
  std::string name;
  std::string value;

  bool is_comparison() const {
    return name == "compare" || name == "ignore-case" || name.starts_with("float-");
  }

  [[noreturn]] void refuse(const std::string& expected) const {
    throw Error("--" + name + " is '" + value + "'; expected " + expected);
  }

  double number(double lowest, double highest) const {
    const Number read = read_number_general(value);
    if (read.length == 0 || read.length != value.size() || read.value < lowest ||
        read.value > highest) {
      refuse("a number from " + decimal(lowest) + " to " + decimal(highest));
    }
    return read.value;
  }

  double seconds() const { return number(0.001, 1e6); }
  double tolerance() const { return number(0, 1e300); }
  std::int64_t mebibytes_as_bytes() const { return std::llround(number(1e-6, 1e9) * (1 << 20)); }

  std::string path() const {
    if (value.empty()) refuse("a path");
    return value;
  }

  std::string file_name() const {
    const bool plain = path() != "." && value != ".." && value.find('/') == std::string::npos;
    if (!plain) refuse("a file's name, with no folder");
    return value;
  }

  template <typename Choice>
  Choice one_of(const std::map<std::string, Choice>& choices, const char* expected) const {
    if (!choices.contains(value)) refuse(expected);
    return choices.at(value);
  }
};

void apply_comparison(const Setting& setting, Comparison& comparison) {
  if (setting.name == "compare") {
    comparison.mode = setting.one_of<CompareMode>({{"lines", CompareMode::kLines},
                                                   {"tokens", CompareMode::kTokens},
                                                   {"exact", CompareMode::kExact}},
                                                  "lines, tokens or exact");
  } else if (setting.name == "ignore-case") {
    comparison.ignore_case = true;
  } else {
    const double tolerance = setting.tolerance();
    if (setting.name != "float-relative-tolerance") comparison.absolute_tolerance = tolerance;
    if (setting.name == "float-absolute-tolerance") return;
    if (tolerance >= 1) setting.refuse("less than 1, such as 1e-6, or 0 would pass for any number");
    comparison.relative_tolerance = tolerance;
  }
}

void apply_validator(const Setting& setting, ValidatorSetup& validator) {
  const std::string& name = setting.name;
  if (name == "checker") validator.checker = find_command(split_words(setting.value));
  if (name == "interactor") validator.interactor = find_command(split_words(setting.value));
  if (name == "checker-arg") validator.arguments.push_back(setting.value);
  if (name == "checker-time-limit") validator.seconds = setting.seconds();
  if (name == "full-points") validator.full_points = setting.number(0, 1e300);
  if (name == "protocol") {
    validator.protocol = setting.one_of<Protocol>(
        {{"testlib", Protocol::kTestlib}, {"icpc", Protocol::kIcpc}}, "testlib or icpc");
  }
}

void apply_folder(const Setting& setting, FolderSetup& folder) {
  const std::string& name = setting.name;
  if (name == "input-file") folder.input_file = setting.file_name();
  if (name == "output-file") folder.output_file = setting.file_name();
  if (name == "copy") {
    folder.copies.push_back(setting.path());
    if (access(setting.value.c_str(), R_OK) != 0) throw_system_error("copy " + setting.value);
  }
  folder.keeps_words |= name == "keep-words";
  folder.fresh |= name == "fresh-dir" || name == "copy" || name.ends_with("put-file");
}

void apply(const Setting& setting, Options& options) {
  const std::string& name = setting.name;
  Setup& setup = options.setup;
  if (setting.is_comparison()) apply_comparison(setting, setup.comparison);
  apply_validator(setting, setup.validator);
  apply_folder(setting, setup.folder);
  if (name == "time-limit") setup.limits.cpu_seconds = setting.seconds();
  if (name == "wall-limit") setup.limits.wall_seconds = setting.seconds();
  if (name == "memory-limit") setup.limits.memory_kib = setting.mebibytes_as_bytes() / 1024;
  if (name == "output-limit") setup.output_limit_bytes = setting.mebibytes_as_bytes();
  if (name == "verbose") setup.verbose = true;
  if (name == "input-as-arguments") setup.input_as_arguments = true;
  if (name == "out-of-memory-text") setup.out_of_memory_texts.push_back(setting.path());
  if (name == "details") setup.details = true;
  if (name == "columns") options.columns = static_cast<std::size_t>(setting.number(1, 1e6));
  if (name == "own-streams") setup.own_streams = true;
  if (name == "strip-prefix") options.name_prefix = setting.value;
  if (name == "quiet") options.quiet = true;
  if (name == "verdicts-only") options.explains = false;
  if (name == "scratch-tests") options.guards_tests = false;
  if (name == "fail-fast") options.fail_fast = true;
  if (name == "save-output") options.save_folder = setting.path();
  if (name == "json") options.json_path = setting.path();
  if (name == "jobs") {
    options.jobs = static_cast<int>(setting.number(1, 1024));
    if (options.jobs != setting.number(1, 1024)) setting.refuse("a whole number");
  }
}

bool is_given(const std::vector<Setting>& settings, std::string_view name) {
  return std::any_of(settings.begin(), settings.end(),
                     [name](const Setting& setting) { return setting.name == name; });
}

Error unknown_option(std::string word, int letter = 0) {
  if (letter > 0 && letter < kLongOnly) word = {'-', static_cast<char>(letter)};
  return Error{"unknown option " + word + kSeeHelp};
}

// Returns the options among the first `count` words, and appends the other words to `paths`.
std::vector<Setting> read_settings(int count, char** words, std::vector<std::string>& paths) {
  std::vector<option> table = {{"help", no_argument, nullptr, 'h'}};
  std::string letters = "-:h";
  for (const auto& [name, letter, value, help] : kRows) {
    if (*name == '\0') continue;
    table.push_back({name, value.empty() ? no_argument : required_argument, nullptr,
                     letter.empty() ? kLongOnly : letter[0]});
    if (!letter.empty()) letters.append(letter).append(value.empty() ? "" : ":");
  }
  table.emplace_back();
  std::vector<Setting> settings;
  opterr = 0;
  optind = 0;
  while (true) {
    int index = -1;
    const int code = getopt_long(count, words, letters.c_str(), table.data(), &index);
    if (code == -1) break;
    if (code == 1) {
      paths.emplace_back(optarg);
      continue;
    }
    if (code == ':') throw Error(words[optind - 1] + std::string(" needs a value") + kSeeHelp);
    if (code == '?') throw unknown_option(words[optind - 1], optopt);
    const auto has_letter = [code](const option& row) { return row.val == code; };
    const option& found = index >= 0 ? table.at(static_cast<std::size_t>(index))
                                     : *std::find_if(table.begin(), table.end(), has_letter);
    // getopt_long accepts abbreviations, such as --time for --time-limit. Refuse them, because
    // adding an option could make them ambiguous.
    const std::string_view typed = words[optind - (optarg == words[optind - 1] ? 2 : 1)];
    const bool is_whole = index < 0 || typed.substr(2, typed.find('=') - 2) == found.name;
    if (!is_whole) throw unknown_option(std::string(typed));
    settings.push_back({found.name, optarg != nullptr ? optarg : ""});
  }
  paths.insert(paths.end(), words + optind, words + count);
  return settings;
}

// testlib treats the argument after its three files as a result file, and overwrites it. Throws
// Error if a --checker-arg in that position names an existing file. testlib's options --testset and
// --group do not take up a position.
void refuse_result_file(const ValidatorSetup& validator) {
  // An interactor gets only two files if a test has no answer, so its second argument is at risk
  // too.
  std::size_t left = validator.interactor ? 2 : 1;
  for (std::size_t index = 0; index < validator.arguments.size() && left > 0; ++index) {
    const std::string& word = validator.arguments[index];
    if (word == "--testset" || word == "--group") {
      ++index;
      continue;
    }
    --left;
    if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored)) {
      throw Error("--checker-arg " + word +
                  ": testlib takes this argument for its result file, and "
                  "would overwrite it; name the file in the checker's own command");
    }
  }
}

void check_combination(const Setup& setup, const std::vector<Setting>& settings) {
  const ValidatorSetup& validator = setup.validator;
  const bool has_validator = validator.checker || validator.interactor;
  for (const Setting& setting : settings) {
    if (has_validator && setting.is_comparison()) {
      throw Error("--" + setting.name +
                  " would have no effect, as a checker or an interactor decides");
    }
  }
  if (validator.checker && validator.interactor && validator.protocol == Protocol::kIcpc) {
    throw Error("an ICPC interactor leaves no output for a checker; give only one of the two");
  }
  if (validator.interactor && !(setup.folder.input_file + setup.folder.output_file).empty()) {
    throw Error("an interactor talks through the standard streams, so it takes no named files");
  }
  if (validator.full_points && !has_validator)
    throw Error("--full-points needs a checker or an interactor");
  if (has_validator && validator.protocol == Protocol::kTestlib) refuse_result_file(validator);
}

}  // namespace

std::string help_text() {
  std::string text = R"(Usage: judge run [options] TESTS... -- COMMAND [ARG...]
       judge diff [comparison options] ANSWER OUTPUT      (OUTPUT may be -)
       judge list TESTS...                                (name, input and answer, each ended by NUL)

Runs COMMAND on each test and judges its output. TESTS are input files, or folders to search for
NAME.in with NAME.ans or NAME.out, NAME with NAME.a, in/1.txt with out/1.txt, and similar pairs.
)";
  for (const auto& [name, letter, value, help] : kRows) {
    std::string start = letter.empty() ? "      --" : std::string("  -").append(letter) + ", --";
    start.append(name).append(" ").append(value);
    start.resize(std::max<std::size_t>(start.size() + 2, 30), ' ');
    text.append(*name == '\0' ? "\n" : start).append(help).append(*name == '\0' ? ":\n" : "\n");
  }
  return text + R"(
Exit status: 0 if all tests are accepted or the files match; 1 if not; 2 for bad arguments, no
tests, a command that cannot be started, or a judge error (JE).
)";
}

Options parse_options(int argc, char** argv) {
  Options options;
  const std::string_view action = argc > 1 ? argv[1] : "";
  if (action == "--version") options.action = Action::kVersion;
  if (action == "--version" || action == "--help" || action == "-h") return options;
  if (action == "list" && argc > 2) options.action = Action::kList;
  if (action == "report" && argc > 3) options.action = Action::kReport;
  if (action == "relay" && argc > 2) options.action = Action::kRelay;
  if (options.action != Action::kHelp) {
    options.paths.assign(argv + 2, argv + argc);
    return options;
  }
  if (action != "run" && action != "diff") {
    throw Error(
        "expected 'judge run TESTS... -- COMMAND' or 'judge diff ANSWER OUTPUT'; see judge --help");
  }
  char** const end = argv + argc;
  char** const dashes = action == "run" ? std::find(argv, end, std::string_view("--")) : end;
  const auto settings = read_settings(static_cast<int>(dashes - argv - 1), argv + 1, options.paths);
  if (is_given(settings, "help")) return options;

  if (action == "diff") {
    options.action = Action::kDiff;
    for (const Setting& setting : settings) {
      if (!setting.is_comparison())
        throw Error("--" + setting.name + " is for judge run, not judge diff");
      apply(setting, options);
    }
    if (options.paths.size() != 2) throw Error("expected two files: judge diff ANSWER OUTPUT");
    return options;
  }

  options.action = Action::kRun;
  options.jobs = usable_cores();
  for (const Setting& setting : settings) {
    apply(setting, options);
  }
  Limits& limits = options.setup.limits;
  if (std::isinf(limits.wall_seconds)) limits.wall_seconds = 2 * limits.cpu_seconds + 1;
  check_combination(options.setup, settings);
  if (options.paths.empty() || end - dashes < 2) {
    throw Error("expected tests, then -- and a command: judge run TESTS... -- COMMAND");
  }
  options.setup.solution = find_command({dashes + 1, end});
  options.setup.solution.is_relayed = is_given(settings, "relayed-end");
  return options;
}

}  // namespace judge

#include "options.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

#include "compare/number.hpp"
#include "error.hpp"
#include "report/escape.hpp"
#include "system/worker_pool.hpp"

namespace judge {

const char* const kHelp = R"(Usage: judge run [options] TESTS... -- COMMAND [ARG...]
       judge diff [comparison options] ANSWER OUTPUT      (OUTPUT may be -)

Runs COMMAND on each test and judges its output. TESTS are input files, or folders to search for
NAME.in with NAME.ans or NAME.out, NAME with NAME.a, and inputN.txt with outputN.txt.

Limits:
  -t, --time-limit SECONDS    CPU time (2); wall time is cut at twice that plus 1 s
  -m, --memory-limit MIB      peak resident memory (256)
      --output-limit MIB      standard output (64)
Running and reporting:
  -j, --jobs N                tests at once (all usable cores)
      --fail-fast             stop at the first failure
  -q, --quiet                 list only the tests that fail
      --save-output DIR       keep each test's output or transcript as DIR/NAME.output
      --json FILE             write a JSON report; - puts it on standard output
Comparison:
      --compare MODE          lines (default), tokens or exact
      --ignore-case           of ASCII letters
      --float-absolute-tolerance E
      --float-relative-tolerance E
      --float-tolerance E     both of these
Checkers and interactors:
      --checker CMD           judges the output in place of the comparison
      --interactor CMD        talks with the solution
      --protocol NAME         testlib (default) or icpc
      --checker-arg ARG       passed to them after the files; may be repeated
      --checker-time-limit SECONDS   for each of them (60)

Exit status: 0 if all tests are accepted or the files match; 1 if not; 2 for a wrong call, no
tests, a command that cannot be started, or a judge error (JE).
)";

namespace {

constexpr int kLongOnly = 1000;
constexpr int kCompares = 1001;  // Also long only; these are the options that diff takes.

constexpr std::array<option, 20> kOptions = {{
    {"time-limit", required_argument, nullptr, 't'},
    {"memory-limit", required_argument, nullptr, 'm'},
    {"jobs", required_argument, nullptr, 'j'},
    {"quiet", no_argument, nullptr, 'q'},
    {"help", no_argument, nullptr, 'h'},
    {"output-limit", required_argument, nullptr, kLongOnly},
    {"fail-fast", no_argument, nullptr, kLongOnly},
    {"save-output", required_argument, nullptr, kLongOnly},
    {"json", required_argument, nullptr, kLongOnly},
    {"checker", required_argument, nullptr, kLongOnly},
    {"interactor", required_argument, nullptr, kLongOnly},
    {"protocol", required_argument, nullptr, kLongOnly},
    {"checker-arg", required_argument, nullptr, kLongOnly},
    {"checker-time-limit", required_argument, nullptr, kLongOnly},
    {"compare", required_argument, nullptr, kCompares},
    {"ignore-case", no_argument, nullptr, kCompares},
    {"float-absolute-tolerance", required_argument, nullptr, kCompares},
    {"float-relative-tolerance", required_argument, nullptr, kCompares},
    {"float-tolerance", required_argument, nullptr, kCompares},
    {nullptr, 0, nullptr, 0},
}};

struct Setting {
  std::string name;
  std::string value;
  bool is_comparison;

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
    if (setting.name != "float-absolute-tolerance") comparison.relative_tolerance = tolerance;
  }
}

void apply(const Setting& setting, Options& options) {
  const std::string& name = setting.name;
  if (setting.is_comparison) apply_comparison(setting, options.comparison);
  if (name == "time-limit") options.limits.cpu_seconds = setting.seconds();
  if (name == "memory-limit") options.limits.memory_kib = setting.mebibytes_as_bytes() / 1024;
  if (name == "output-limit") options.output_limit_bytes = setting.mebibytes_as_bytes();
  if (name == "quiet") options.quiet = true;
  if (name == "fail-fast") options.fail_fast = true;
  if (name == "save-output") options.save_folder = setting.path();
  if (name == "json") options.json_path = setting.path();
  if (name == "checker") options.checker = find_command(split_words(setting.value));
  if (name == "interactor") options.interactor = find_command(split_words(setting.value));
  if (name == "checker-arg") options.checker_arguments.push_back(setting.value);
  if (name == "checker-time-limit") options.checker_seconds = setting.seconds();
  if (name == "protocol") {
    options.protocol = setting.one_of<Protocol>(
        {{"testlib", Protocol::kTestlib}, {"icpc", Protocol::kIcpc}}, "testlib or icpc");
  }
  if (name == "jobs") {
    options.jobs = static_cast<int>(setting.number(1, 1024));
    if (options.jobs != setting.number(1, 1024)) setting.refuse("a whole number");
  }
}

// Reads the options among the first `count` words, and leaves the other words in `paths`.
std::vector<Setting> read_settings(int count, char** words, std::vector<std::string>& paths) {
  std::vector<Setting> settings;
  opterr = 0;
  optind = 0;
  while (true) {
    int index = -1;
    const int code = getopt_long(count, words, "-:t:m:j:qh", kOptions.data(), &index);
    if (code == -1) break;
    if (code == 1) {
      paths.emplace_back(optarg);
      continue;
    }
    if (code == '?' || code == ':') {
      const bool is_short = optopt > 0 && optopt < kLongOnly && code == '?';
      const std::string word =
          is_short ? std::string{'-', static_cast<char>(optopt)} : words[optind - 1];
      throw Error((code == ':' ? word + " needs a value" : "unknown option " + word) +
                  "; see judge --help");
    }
    const option& found = index >= 0 ? kOptions.at(static_cast<std::size_t>(index))
                                     : *std::ranges::find(kOptions, code, &option::val);
    // getopt takes any prefix, which a later option could make ambiguous.
    const std::string_view typed = words[optind - (optarg == words[optind - 1] ? 2 : 1)];
    if (index >= 0 && typed.substr(2, typed.find('=') - 2) != found.name) {
      throw Error("unknown option " + std::string(typed) + "; see judge --help");
    }
    settings.push_back({found.name, optarg != nullptr ? optarg : "", code == kCompares});
  }
  paths.insert(paths.end(), words + optind, words + count);
  return settings;
}

void check_combination(const Options& options, const std::vector<Setting>& settings) {
  const bool has_judge_program = options.checker || options.interactor;
  for (const Setting& setting : settings) {
    if (has_judge_program && setting.is_comparison) {
      throw Error("--" + setting.name +
                  " would have no effect, as a checker or an interactor decides");
    }
  }
  if (options.checker && options.interactor && options.protocol == Protocol::kIcpc) {
    throw Error("an ICPC interactor leaves no output for a checker; give only one of the two");
  }
}

}  // namespace

Options parse_options(int argc, char** argv) {
  Options options;
  const std::string_view action = argc > 1 ? argv[1] : "";
  if (action == "--version") options.action = Action::kVersion;
  if (action == "--version" || action == "--help" || action == "-h") return options;
  if (action != "run" && action != "diff") {
    throw Error(
        "expected 'judge run TESTS... -- COMMAND' or 'judge diff ANSWER OUTPUT'; see judge --help");
  }
  char** const end = argv + argc;
  char** const dashes = action == "run" ? std::find(argv, end, std::string_view("--")) : end;
  const auto settings = read_settings(static_cast<int>(dashes - argv - 1), argv + 1, options.paths);
  if (std::ranges::count(settings, "help", &Setting::name) > 0) return options;

  if (action == "diff") {
    options.action = Action::kDiff;
    for (const Setting& setting : settings) {
      if (!setting.is_comparison)
        throw Error("--" + setting.name + " is for judge run, not judge diff");
      apply(setting, options);
    }
    if (options.paths.size() != 2) throw Error("expected two files: judge diff ANSWER OUTPUT");
    return options;
  }

  options.action = Action::kRun;
  options.limits = {.cpu_seconds = 2, .memory_kib = 256 << 10};
  options.output_limit_bytes = 64 << 20;
  options.jobs = usable_cores();
  for (const Setting& setting : settings) {
    apply(setting, options);
  }
  options.limits.wall_seconds = 2 * options.limits.cpu_seconds + 1;
  check_combination(options, settings);
  if (options.paths.empty() || end - dashes < 2) {
    throw Error("expected tests, then -- and a command: judge run TESTS... -- COMMAND");
  }
  options.solution = find_command({dashes + 1, end});
  return options;
}

}  // namespace judge

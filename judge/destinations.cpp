#include "destinations.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <set>

#include "discovery/names.hpp"
#include "system/error.hpp"
#include "system/file.hpp"
#include "system/scan.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

using Identities = std::set<std::pair<std::uint64_t, std::uint64_t>>;

// Returns the device and inode of every file that the run uses: tests, copied files, programs and
// their arguments. Unlike a path, these also identify a file that is reached through a link.
Identities files_in_use(const Setup& setup, const std::vector<Test>& tests) {
  Identities files;
  const auto add = [&files](const std::string& path) {
    if (const Stamp stamp = stamp_of(path); stamp.size >= 0)
      files.emplace(stamp.device, stamp.inode);
  };
  for (const Test& test : tests) {
    add(test.input);
    add(test.answer);
  }
  std::for_each(setup.validator.arguments.begin(), setup.validator.arguments.end(), add);
  for (const std::string& copy : setup.folder.copies) {
    add(copy);
    std::error_code no_folder;
    for (const fs::path& inside : fs::recursive_directory_iterator(copy, no_folder)) {
      add(inside);
    }
  }
  for (const auto& command :
       {{setup.solution}, setup.validator.checker, setup.validator.interactor}) {
    if (!command) continue;
    add(command->path);
    std::for_each(command->words.begin(), command->words.end(), add);
  }
  return files;
}

void refuse_if_in_use(const std::string& path, const Identities& in_use) {
  if (const Stamp stamp = stamp_of(path); in_use.contains({stamp.device, stamp.inode})) {
    throw Error("will not write over " + path + ", which is a test file or part of a command");
  }
}

// Turns a test's name into a relative path that cannot escape the directory it is appended to. For
// example, "../t/1" becomes "__/t/1", and "/t/1" becomes "t/1".
fs::path confined_path(const std::string& name) {
  fs::path path;
  for (const fs::path& part : fs::path(name).lexically_normal().relative_path()) {
    path /= part == ".." ? "__" : part;
  }
  return path;
}

// True for a pipe, a device, or a path such as /dev/stdout that names an open descriptor.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path.starts_with("/dev/fd/") ||
         path.starts_with("/dev/std") || path.starts_with("/proc/");
}

// True if `start`, the first bytes of a file, looks like our JSON, CSV or JUnit report.
bool is_earlier_report(std::string start) {
  std::erase_if(start, is_space);
  return start.starts_with(R"({"version":1,"tests":[)") ||
         start.starts_with("solution,verdict,passed,tests,") ||
         start.starts_with(R"(<?xmlversion="1.0"encoding="UTF-8"?><testsuites)");
}

}  // namespace

void check_report_path(const std::string& path, std::string_view suffix, const Options& options,
                       const std::vector<Test>& tests) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error("cannot write " + path + ": it is a folder");
  const bool exists = fs::exists(path, ignored);
  if (exists) refuse_if_in_use(path, files_in_use(options.setup, tests));
  if (exists && access(path.c_str(), W_OK) != 0) throw_system_error("write " + path);
  if (is_stream(path)) return;
  // Follow links, since it is the target's suffix that tells what would be overwritten.
  const fs::path target = fs::weakly_canonical(path);
  if (access((target.parent_path() / ".").c_str(), W_OK) != 0) throw_system_error("write " + path);
  if (!exists || fs::is_empty(target) || lower_case(target.native()).ends_with(suffix)) return;
  if (is_earlier_report(read_start(target, 100))) return;
  throw Error("will not write over " + path + ", which is no earlier report and does not end in " +
              std::string(suffix));
}

void write_report(const std::string& path, std::string_view text) {
  const bool stream = is_stream(path);
  const std::string target = stream ? path : fs::weakly_canonical(path).native();
  const std::string temporary_path =
      stream ? path
             : fs::path(target).replace_filename(".report-" + std::to_string(getpid())).native();
  const Descriptor file(open(temporary_path.c_str(),
                             O_WRONLY | O_CLOEXEC | (stream ? O_APPEND : O_CREAT | O_EXCL), 0666));
  if (!file) throw_system_error("write " + path);
  if (stream) return write_all(file.get(), text, path);
  // Exceeding the file size limit must fail the write instead of killing the process, so that the
  // temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file.get(), old.st_mode);
    write_all(file.get(), text, path);
    if (rename(temporary_path.c_str(), target.c_str()) != 0) throw_system_error("write " + path);
  } catch (const Error&) {
    unlink(temporary_path.c_str());
    throw;
  }
}

std::vector<std::string> prepare_save_paths(const Options& options,
                                            const std::vector<Test>& tests) {
  if (options.save_folder.empty()) return std::vector<std::string>(tests.size());
  const Identities in_use = files_in_use(options.setup, tests);
  std::vector<std::string> paths;
  std::set<std::string> taken;
  for (const Test& test : tests) {
    const fs::path stem = options.save_folder / confined_path(test.name);
    std::string path = stem.string() + ".output";
    for (int copy = 2; !taken.insert(path).second; ++copy) {
      path = stem.string() + "." + std::to_string(copy) + ".output";
    }
    refuse_if_in_use(path, in_use);
    std::error_code error;
    fs::create_directories(stem.parent_path(), error);
    if (error) throw Error("cannot make " + stem.parent_path().string() + ": " + error.message());
    if (fs::equivalent(stem.parent_path(), fs::path(test.input).parent_path() / ".", error)) {
      open_for_writing(stem.parent_path() / kSavedOutputsMark);
    }
    paths.push_back(path);
  }
  return paths;
}

}  // namespace judge

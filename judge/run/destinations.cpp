#include "run/destinations.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>
#include <set>

#include "error.hpp"
#include "system/file.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

// The tests and the programs, known by identity so that links and other spellings count too.
class FilesInUse {
 public:
  FilesInUse(const Options& options, const std::vector<Test>& tests)
      : options_(options), tests_(tests) {}

  void refuse_to_replace(const std::string& path) {
    const std::optional<Identity> identity = identity_of(path);
    if (!identity) return;
    if (!identities_) collect();
    if (identities_->contains(*identity)) {
      throw Error("will not write over " + path + ", which is a test file or part of a command");
    }
  }

 private:
  using Identity = std::pair<dev_t, ino_t>;

  static std::optional<Identity> identity_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return Identity{status.st_dev, status.st_ino};
  }

  void collect() {
    identities_.emplace();
    const auto add = [this](const std::string& path) {
      if (const auto identity = identity_of(path)) identities_->insert(*identity);
    };
    for (const Test& test : tests_) {
      add(test.input);
      add(test.answer);
    }
    for (const auto& command : {{options_.solution}, options_.checker, options_.interactor}) {
      if (!command) continue;
      add(command->path);
      for (const std::string& word : command->words) {
        add(word);
      }
    }
  }

  const Options& options_;
  const std::vector<Test>& tests_;
  std::optional<std::set<Identity>> identities_;
};

// The test's name as a path that cannot leave the folder it is put in.
fs::path confined(const std::string& name) {
  fs::path path;
  for (const fs::path& part : fs::path(name).lexically_normal().relative_path()) {
    path /= part == ".." ? "__" : part;
  }
  return path;
}

}  // namespace

void check_report_path(const Options& options, const std::vector<Test>& tests) {
  const std::string& path = options.json_path;
  if (path.empty() || path == "-") return;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error("cannot write " + path + ": it is a folder");
  const bool exists = fs::exists(path, ignored);
  const fs::path needed = exists ? fs::path(path) : fs::path(path).parent_path() / ".";
  if (access(needed.c_str(), W_OK) != 0) throw_system_error("write " + path);
  FilesInUse(options, tests).refuse_to_replace(path);
  // As when the report's name is forgotten in: judge run --json tests/*.in
  for (const char* ending : {".in", ".ans", ".a", ".c", ".cpp", ".cc", ".cxx", ".c++", ".C", ".h",
                             ".hpp", ".py", ".py3"}) {
    if (exists && path.ends_with(ending)) {
      throw Error("will not write the report over " + path +
                  ", which looks like a test or a source");
    }
  }
}

std::vector<std::string> prepare_save_paths(const Options& options,
                                            const std::vector<Test>& tests) {
  if (options.save_folder.empty()) return std::vector<std::string>(tests.size());
  FilesInUse in_use(options, tests);
  std::vector<std::string> paths;
  std::set<std::string> taken;
  for (const Test& test : tests) {
    // Not .out, which a later run could take for an answer.
    const fs::path stem = options.save_folder / confined(test.name);
    std::string path = stem.string() + ".output";
    for (int copy = 2; !taken.insert(path).second; ++copy) {
      path = stem.string() + "." + std::to_string(copy) + ".output";
    }
    in_use.refuse_to_replace(path);
    std::error_code error;
    fs::create_directories(stem.parent_path(), error);
    if (error) throw Error("cannot make " + stem.parent_path().string() + ": " + error.message());
    paths.push_back(path);
  }
  return paths;
}

}  // namespace judge

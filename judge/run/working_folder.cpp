#include "run/working_folder.hpp"

#include <filesystem>
#include <iterator>
#include <sstream>

#include "system/error.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

// Copies a file or a directory tree. The copy is writable even if the original is read-only.
void copy_tree(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    fs::create_directory(to);
    for (const fs::path& entry : fs::directory_iterator(from)) {
      if (!fs::equivalent(entry, to)) copy_tree(entry, to / entry.filename());
    }
    return;
  }
  std::error_code error;
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (error)
    throw Error("cannot copy " + from.string() + " to " + to.string() + ": " + error.message());
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

std::set<std::string> names_in(const std::string& folder) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder, ignored)) {
    names.insert(path.filename());
  }
  return names;
}

// True if the directory still exists, is empty, and has the permissions that it was created with.
bool is_reusable(const std::string& folder) {
  std::error_code gone;
  const fs::file_status status = fs::symlink_status(folder.substr(0, folder.size() - 1), gone);
  return is_directory(status) && status.permissions() == fs::perms::owner_all &&
         names_in(folder).empty();
}

// Returns the solution's command with its file arguments made absolute, so that `python3 a.py`
// still finds its script from `folder`. The output file and files copied into `folder` stay
// relative.
Command with_absolute_paths(const Setup& setup, const std::string& folder) {
  Command command = setup.solution;
  command.path = fs::absolute(command.path);
  if (setup.folder.keeps_words) return command;
  for (std::string& word : command.words) {
    std::error_code ignored;
    if (word != setup.folder.output_file && fs::is_regular_file(word, ignored) &&
        !fs::is_regular_file(folder / fs::path(word), ignored)) {
      word = fs::absolute(word);
    }
  }
  return command;
}

}  // namespace

Command WorkingFolder::prepare(const std::string& input) {
  Command command = setup_.solution;
  if (setup_.folder.fresh) {
    if (!folder_ || !is_reusable(path_of(""))) folder_.emplace();
    fill(input);
    if (!command_) command_ = with_absolute_paths(setup_, path_of(""));
    command = *command_;
    command.folder = path_of("");
  }
  if (setup_.input_as_arguments) {
    std::istringstream words(read_start(input, 1 << 16));
    command.words.insert(command.words.end(), std::istream_iterator<std::string>(words), {});
  }
  return command;
}

void WorkingFolder::fill(const std::string& input) {
  const FolderSetup& setup = setup_.folder;
  for (const fs::path copy : setup.copies) {
    copy_tree(copy, path_of(fs::is_directory(copy) ? "" : copy.filename()));
  }
  // Remove a copied file with the output's name, or it would be judged as this run's output.
  if (!setup.output_file.empty()) fs::remove(path_of(setup.output_file));
  if (!setup.input_file.empty()) copy_tree(input, path_of(setup.input_file));
  if (!setup.copies.empty() || !setup.input_file.empty()) initial_names_ = names_in(path_of(""));
}

std::set<std::string> WorkingFolder::files_left() {
  if (!folder_) return {};
  std::set<std::string> names = names_in(path_of(""));
  std::erase_if(names, [this](const std::string& name) {
    return initial_names_.contains(name) || name == setup_.folder.output_file;
  });
  return names;
}

}  // namespace judge

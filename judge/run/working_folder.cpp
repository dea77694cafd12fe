#include "run/working_folder.hpp"

#include <filesystem>
#include <iterator>
#include <sstream>

#include "system/error.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

// The copy is the solution's to change, even if the original is read-only.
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

}  // namespace

WorkingFolder::WorkingFolder(const Setup& setup, const std::string& input)
    : command_(setup.solution) {
  if (setup.folder.fresh) move_in(setup, input);
  if (!setup.input_as_arguments) return;
  std::istringstream words(read_start(input, 1 << 16));
  command_.words.insert(command_.words.end(), std::istream_iterator<std::string>(words), {});
}

void WorkingFolder::move_in(const Setup& setup, const std::string& input) {
  command_.folder = folder_.path_of("");
  for (const fs::path copy : setup.folder.copies) {
    copy_tree(copy, path_of(fs::is_directory(copy) ? "" : copy.filename()));
  }
  // An output left by an earlier run would pass for this one's.
  if (!setup.folder.output_file.empty()) fs::remove(path_of(setup.folder.output_file));
  if (!setup.folder.input_file.empty()) copy_tree(input, path_of(setup.folder.input_file));

  command_.path = fs::absolute(command_.path);
  // So that `python3 a.py` still finds its script.
  for (std::string& word : command_.words) {
    std::error_code ignored;
    if (word != setup.folder.output_file && fs::is_regular_file(word, ignored) &&
        !fs::is_regular_file(path_of(word), ignored)) {
      word = fs::absolute(word);
    }
  }
}

}  // namespace judge

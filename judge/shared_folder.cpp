#include "shared_folder.hpp"

#include <filesystem>
#include <vector>

#include "system/file.hpp"

namespace judge {

std::string written_since(std::int64_t nanoseconds, bool saves_outputs) {
  namespace fs = std::filesystem;
  constexpr std::size_t kMaxEntries = 20'000;
  std::error_code ignored;
  const auto is_ours = [&](const fs::path& path) {
    return fs::equivalent(path, "/dev/fd/1", ignored) ||
           fs::equivalent(path, "/dev/fd/2", ignored) ||
           (saves_outputs && path.extension() == ".output");
  };
  // The first modified directory. It is returned only if no modified file is found, since a file's
  // name tells the user more.
  std::string folder;
  std::vector<fs::path> queue = {"."};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const fs::path path = queue[next];
    const bool is_new = modified_nanoseconds(path) > nanoseconds;
    if (!fs::is_directory(fs::symlink_status(path, ignored))) {
      if (is_new && !is_ours(path)) return path;
      continue;
    }
    if (is_new && folder.empty()) folder = path;
    for (const fs::path& entry : fs::directory_iterator(path, ignored)) {
      if (queue.size() < kMaxEntries) queue.push_back(entry);
    }
  }
  return folder;
}

}  // namespace judge

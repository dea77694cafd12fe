#include "discovery/folders.hpp"

#include <algorithm>
#include <filesystem>

#include "discovery/discovery.hpp"

namespace judge {

namespace fs = std::filesystem;

const Listing& Folders::listing(const std::string& folder) {
  const auto [place, is_new] = listings_.try_emplace(folder);
  Listing& listing = place->second;
  if (!is_new) return listing;
  bool holds_saved_outputs = false;
  for (fs::directory_iterator entries(folder + '.', listing.error), end; entries != end;
       entries.increment(listing.error)) {
    const std::string name = entries->path().filename();
    holds_saved_outputs |= name == kSavedOutputsMark;
    // A broken link counts as a file, so that a broken answer gives JE instead of looking absent.
    std::error_code broken_link;
    const bool is_folder = entries->is_directory(broken_link);
    if (is_folder ? name.starts_with('.') : !is_data(folder + name)) continue;
    const Name parts(name);
    listing.by_pattern.emplace(parts.pattern, Entry{name, parts, is_folder, entries->is_symlink()});
  }
  if (holds_saved_outputs) {
    std::erase_if(listing.by_pattern, [](const auto& item) {
      return !item.second.is_folder && item.second.name.ends_with(".output");
    });
  }
  return listing;
}

std::vector<RankedPath> Folders::matches(const RankedPath& folder, const Name& input,
                                         bool wants_folders) {
  std::vector<RankedPath> found;
  const auto [first, last] = listing(folder.path).by_pattern.equal_range(input.pattern);
  for (auto item = first; item != last; ++item) {
    const Entry& entry = item->second;
    const Rank rank = input.rank_of(entry.parts);
    if (rank == Rank::kNone || entry.is_folder != wants_folders) continue;
    found.push_back({folder.path + entry.name, std::max(rank, folder.rank)});
  }
  return found;
}

// Returns the given directory, followed by the existing directories whose paths have answer or
// output words in place of its input words. For /t/in/big/ that could be /t/out/big/.
std::vector<RankedPath> Folders::counterparts(const std::string& absolute_folder) {
  std::vector<RankedPath> found = {{"/", Rank::kSame}};
  for (const fs::path& step : fs::path(absolute_folder).relative_path()) {
    if (step.empty()) continue;
    const Name name(step.native());
    std::vector<RankedPath> others;
    for (RankedPath& above : found) {
      if (name.has_input_word()) {
        for (const auto& [path, rank] : matches(above, name, true)) {
          if (rank > Rank::kSame && file_name(path) != step.native()) {
            others.push_back({path + '/', rank});
          }
        }
      }
      above.path += step.native() + '/';
    }
    found.insert(found.end(), others.begin(), others.end());
  }
  return found;
}

const std::vector<RankedPath>& Folders::answer_folders(const std::string& folder) {
  std::vector<RankedPath>& found = answer_folders_[folder];
  if (!found.empty()) return found;
  // Use the absolute path, since the `in` may be in a parent of the directory that the user named.
  found = counterparts(fs::absolute(folder + '.').lexically_normal());
  found[0].path = folder;
  for (std::size_t index = 1; index < found.size() && !folder.starts_with('/'); ++index) {
    std::string& path = found[index].path;
    path = (fs::path(path).lexically_relative(fs::current_path()) / "").native();
  }
  return found;
}

}  // namespace judge

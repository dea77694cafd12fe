// Folders as discovery sees them. Each is read once, and its names are then found by their shape.
#pragma once

#include <string>
#include <system_error>
#include <unordered_map>
#include <vector>

#include "discovery/names.hpp"

namespace judge {

struct Entry {
  std::string name;
  Name parts;
  bool is_folder;
  bool is_link;
};

// The folders and the files of data in one folder, but for the hidden ones.
struct Listing {
  std::unordered_multimap<std::string, Entry> by_shape;
  std::error_code error;
};

struct RankedPath {
  std::string path;
  Rank rank;
};

// The path of a folder is empty or ends in a slash, so that a name can be added to it.
class Folders {
 public:
  const Listing& listing(const std::string& folder);

  // Where the answers to a folder's inputs may lie: in the folder itself, and in those whose path
  // says `out` or the like where its own says `in`, at any depth.
  const std::vector<RankedPath>& answer_folders(const std::string& folder);

  // The files or the folders in `folder` whose names fit `input`, with the rank of the whole path.
  std::vector<RankedPath> matches(const RankedPath& folder, const Name& input, bool wants_folders);

 private:
  std::vector<RankedPath> counterparts(const std::string& absolute_folder);

  std::unordered_map<std::string, Listing> listings_;
  std::unordered_map<std::string, std::vector<RankedPath>> answer_folders_;
};

}  // namespace judge

// A cache of directory listings for finding tests. Each directory is read once, and its entries are
// indexed by `Name::pattern`, so that finding an input's answer needs no scan.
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

// The subdirectories and data files of one directory, without hidden entries.
struct Listing {
  std::unordered_multimap<std::string, Entry> by_pattern;
  std::error_code error;
};

struct RankedPath {
  std::string path;
  Rank rank;
};

// Every directory path here is empty or ends in a slash, so that a name can be appended to it.
class Folders {
 public:
  const Listing& listing(const std::string& folder);

  // Returns the directories that may hold the answers to the inputs in `folder`: first `folder`
  // itself, then directories such as t/out/big/ for t/in/big/.
  const std::vector<RankedPath>& answer_folders(const std::string& folder);

  // Returns the files in `folder` (or its subdirectories, if `wants_folders`) whose names equal
  // `input` or could be its answer. Each gets the higher of its name's rank and the rank of
  // `folder`.
  std::vector<RankedPath> matches(const RankedPath& folder, const Name& input, bool wants_folders);

 private:
  std::vector<RankedPath> counterparts(const std::string& absolute_folder);

  std::unordered_map<std::string, Listing> listings_;
  std::unordered_map<std::string, std::vector<RankedPath>> answer_folders_;
};

}  // namespace judge

#include "test_guard.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include "system/error.hpp"

namespace judge {
namespace {

namespace fs = std::filesystem;

// Returns how many bytes may be spent on copies of test files outside the current directory.
// Programs mostly write to the current directory, so those files are at less risk, and they may be
// huge.
std::int64_t room_for_other_folders() {
  constexpr std::uintmax_t kMaxBytes = 64 << 20;
  std::error_code unknown;
  return static_cast<std::int64_t>(
      std::min(kMaxBytes, fs::space(temporary_root(), unknown).available / 4));
}

// Copies up to `most` bytes, and returns how many were copied.
off_t copy_bytes(const Descriptor& from, const Descriptor& to, off_t most,
                 const std::string& name) {
  std::array<char, 1 << 16> chunk;
  off_t done = 0;
  while (done < most) {
    const auto wanted = std::min(chunk.size(), static_cast<std::size_t>(most - done));
    const std::size_t count = read_some(from.get(), {chunk.data(), wanted}, name);
    if (count == 0) break;
    write_all(to.get(), {chunk.data(), count}, "a copy of " + name);
    done += static_cast<off_t>(count);
  }
  return done;
}

// Returns the device and inode of each file directly in the current directory. Unlike a path, these
// also identify a file that is reached through a link.
std::set<std::pair<std::uint64_t, std::uint64_t>> files_here() {
  std::set<std::pair<std::uint64_t, std::uint64_t>> files;
  std::error_code ignored;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(".", ignored)) {
    const Stamp stamp = stamp_of(path);
    files.emplace(stamp.device, stamp.inode);
  }
  return files;
}

std::string unused_backup_name(const std::string& path) {
  for (int number = 1;; ++number) {
    std::string name = path + ".~" + std::to_string(number) + '~';
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

}  // namespace

TestGuard::TestGuard(const std::vector<Test>& tests) {
  // Exceeding the file size limit must fail the write, as a full disk does, instead of killing the
  // process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    copy_files(tests);
  } catch (const std::exception&) {
    if (store_) unlink(store_path_.c_str());
    throw;
  }
}

void TestGuard::copy_files(const std::vector<Test>& tests) {
  const auto here = files_here();
  std::int64_t room = room_for_other_folders(), newest = 0;
  // Copy the answers first, because a solution's output file is most likely to have an answer's
  // name.
  for (const auto member : {&Test::answer, &Test::input}) {
    for (const Test& test : tests) {
      const std::string& path = test.*member;
      const Stamp stamp = stamp_of(path);
      if (!stamps_.emplace(path, stamp).second || stamp.size < 0) continue;
      newest = std::max(newest, stamp.written_nanoseconds);
      if (here.contains({stamp.device, stamp.inode})) {
        copy_file(path);
      } else if (stamp.size <= room) {
        try {
          copy_file(path);
          room -= stamp.size;
        } catch (const Error&) {
          room = -1;  // Continue without more copies. A test whose file changes still gets JE.
          lseek(store_.get(), store_size_, SEEK_SET);
        }
      }
    }
  }
  wait_for_file_clock(newest);
}

void TestGuard::copy_file(const std::string& path) {
  std::string target = path;
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
  if (!file && fs::is_symlink(path)) {
    target = fs::canonical(path);
    file = Descriptor(open(target.c_str(), O_RDONLY | O_CLOEXEC));
  }
  // The test will get JE when it runs, with the reason why the file cannot be read.
  if (!file) return;
  if (!store_) {
    store_path_ = temporary_root() + "/judge-tests-XXXXXX";
    store_ = Descriptor(mkstemp(store_path_.data()));
    if (!store_) throw_system_error("make a file in " + temporary_root());
  }
  const off_t size = copy_bytes(file, store_, stamps_.at(path).size, path);
  copies_.emplace(path, Copy{target, store_size_, size});
  store_size_ += size;
}

std::string TestGuard::changed_file_of(const Test& test) const {
  for (const std::string& path : {test.input, test.answer}) {
    if (stamp_of(path) != stamps_.at(path)) return path;
  }
  return "";
}

std::vector<std::string> TestGuard::changed_files() const {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : stamps_) {
    if (stamp_of(path) != stamp) paths.push_back(path);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// Writes the copy to a new file, completely or not at all.
void TestGuard::write_copy(const Copy& copy, const std::string& path) const {
  try {
    lseek(store_.get(), copy.start, SEEK_SET);
    copy_bytes(store_, open_for_writing(path), copy.size, copy.target);
  } catch (const std::exception&) {
    unlink(path.c_str());
    throw;
  }
}

// The changed file is kept by renaming it, because a person may have edited it, or a generator may
// still be writing it. It is renamed only after the original has been written in full.
std::string TestGuard::restore_file(const std::string& path, const Copy& copy) const {
  fs::create_directories(fs::absolute(path).parent_path());
  const std::string temporary_path = unused_backup_name(path + ".original");
  write_copy(copy, temporary_path);
  std::string message = ", and is put back";
  if (const fs::file_status changed = fs::symlink_status(path); fs::exists(changed)) {
    if (fs::is_regular_file(changed)) fs::permissions(temporary_path, changed.permissions());
    const std::string backup = unused_backup_name(path);
    fs::rename(path, backup);
    message += "; the changed file is " + backup;
  }
  fs::rename(temporary_path, path);
  return message;
}

std::vector<std::string> TestGuard::restore() const {
  return rescue_changed_files(
      [this](const std::string& path, const Copy& copy) { return restore_file(path, copy); });
}

std::vector<std::string> TestGuard::keep_earlier_content() const {
  std::string folder;
  return rescue_changed_files([&](const std::string& path, const Copy& copy) -> std::string {
    if (copy.size == 0) return "; it was empty before";
    if (folder.empty()) folder = make_temporary_folder("judge-earlier");
    // With a backup's name, the copy is never taken for a test.
    const std::string kept = unused_backup_name(folder / fs::path(path).filename());
    write_copy(copy, kept);
    return "; its earlier content is in " + kept;
  });
}

std::vector<std::string> TestGuard::rescue_changed_files(const Rescue& rescue) const {
  std::map<std::string, const Copy*> changed;  // Null if there is no copy.
  for (const std::string& path : changed_files()) {
    const auto found = copies_.find(path);
    const Copy* const copy = found == copies_.end() ? nullptr : &found->second;
    const bool target_changed = copy != nullptr && stamp_of(copy->target) != stamps_.at(path);
    changed[target_changed ? copy->target : path] = copy;
  }
  std::vector<std::string> lines;
  bool needs_store = false;
  for (const auto& [path, copy] : changed) {
    std::string& line = lines.emplace_back(path + " changed during the run");
    try {
      line += copy != nullptr ? rescue(path, *copy) : ", and there is no copy";
    } catch (const std::exception& error) {
      needs_store = true;
      line += std::string("; ") + error.what() + "; this prints the original: tail -c +" +
              std::to_string(copy->start + 1) + ' ' + store_path_ + " | head -c " +
              std::to_string(copy->size);
    }
  }
  if (store_ && !needs_store) unlink(store_path_.c_str());
  return lines;
}

}  // namespace judge

#include "test_guard.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <set>
#include <thread>

#include "system/error.hpp"

namespace judge {
namespace {

// A program writes by a bare name, so files in subfolders are at less risk, and may be huge.
constexpr std::int64_t kRoomForSubfolders = 64 << 20;

// Returns how many bytes there were.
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

// By identity, so that links and other spellings count too.
std::set<std::pair<std::uint64_t, std::uint64_t>> files_here() {
  std::set<std::pair<std::uint64_t, std::uint64_t>> files;
  std::error_code ignored;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(".", ignored)) {
    const Stamp stamp = stamp_of(path);
    files.emplace(stamp.device, stamp.inode);
  }
  return files;
}

// Files get their times from a coarse clock, so a write within its tick would not show.
void outwait_tick(std::int64_t written_nanoseconds) {
  constexpr std::chrono::milliseconds kTick{10};
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::nanoseconds(written_nanoseconds);
  if (age < kTick && age > -kTick) std::this_thread::sleep_for(kTick - age);
}

}  // namespace

TestGuard::TestGuard(const std::vector<Test>& tests) {
  const auto here = files_here();
  const std::string top = std::filesystem::current_path() / "";
  std::int64_t room = kRoomForSubfolders, newest = 0;
  for (const Test& test : tests) {
    for (const std::string& path : {test.input, test.answer}) {
      const Stamp stamp = stamp_of(path);
      if (!stamps_.emplace(path, stamp).second || stamp.size < 0) continue;
      newest = std::max(newest, stamp.written_nanoseconds);
      const bool is_below =
          path.starts_with('/') ? path.starts_with(top) : !path.starts_with("../");
      if (here.contains({stamp.device, stamp.inode})) {
        copy_aside(path);
      } else if (is_below && stamp.size <= room) {
        room -= stamp.size;
        copy_aside(path);
      }
    }
  }
  outwait_tick(newest);
}

void TestGuard::copy_aside(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return;  // Its test says so.
  if (!store_) {
    TemporaryFolder folder;
    store_ = Descriptor(open(folder.path_of("copies").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  }
  const off_t start = copies_.empty() ? 0 : copies_.back().start + copies_.back().size;
  copies_.push_back({path, start, copy_bytes(file, store_, stamps_.at(path).size, path)});
}

std::string TestGuard::changed_file_of(const Test& test) const {
  for (const std::string& path : {test.input, test.answer}) {
    if (stamp_of(path) != stamps_.at(path)) return path;
  }
  return "";
}

std::string TestGuard::put_back(const Copy& copy) const {
  std::string told = copy.path + " changed during the run, and is put back";
  // It may have been a person who saved it meanwhile.
  if (stamp_of(copy.path).size > 0) {
    std::string aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside); ++number) {
      aside = copy.path + ".~" + std::to_string(number) + '~';
    }
    std::filesystem::copy_file(copy.path, aside);
    told += "; the changed file is " + aside;
  }
  std::filesystem::create_directories(std::filesystem::absolute(copy.path).parent_path());
  lseek(store_.get(), copy.start, SEEK_SET);
  copy_bytes(store_, open_for_writing(copy.path), copy.size, copy.path);
  return told;
}

std::vector<std::string> TestGuard::put_back() const {
  std::vector<std::string> lines;
  for (const Copy& copy : copies_) {
    try {
      if (stamp_of(copy.path) != stamps_.at(copy.path)) lines.push_back(put_back(copy));
    } catch (const std::exception& error) {
      lines.push_back("cannot put " + copy.path + " back: " + error.what());
    }
  }
  return lines;
}

}  // namespace judge

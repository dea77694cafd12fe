// The forward search of --shard: cut up by the first few cards, and shared among threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

#include "forward.hpp"
#include "lockstep.hpp"

// MinGW's "win32" compilers have no std::thread.
#if !defined(CARDJUDGE_PORTABLE) && (!defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS))
#define CARDJUDGE_THREADS
#endif

namespace longest {

// Shard `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct Effort {
  unsigned threads = 0;  // 0 for all cores.
  bool vectors = true;
  std::function<void(int size, double fraction)> on_progress = [](int, double) {};
};

// Saved shards must merge with those of any later release, so this division must never change.
inline std::vector<Position> parts_of(int size, Shard shard) {
  std::vector<Position> parts = {Position(size)};
  for (int depth = std::min(std::clamp(size - 10, 2, 4), size - 1); depth > 0; --depth) {
    std::vector<Position> deeper;
    for (const Position& part : parts) {
      part.for_each_next([&deeper](const Position& next) { deeper.push_back(next); });
    }
    parts.swap(deeper);
  }
  std::vector<Position> own;
  for (std::size_t index = shard.index - 1; index < parts.size(); index += shard.count) {
    own.push_back(parts[index]);
  }
  return own;
}

// Calls `work` in up to `most` threads, with true in the caller's own.
template <typename Work>
void in_threads([[maybe_unused]] unsigned most, Work work) {
#ifdef CARDJUDGE_THREADS
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < (most != 0 ? most : std::thread::hardware_concurrency())) {
      others.emplace_back(work, false);
    }
  } catch (const std::system_error&) {
    // Online judges may forbid threads. Those that did start do the work.
  }
  work(true);
  for (std::thread& other : others) {
    other.join();
  }
#else
  work(true);
#endif
}

using Measure = std::function<int(const Position&, const Maxima&, int at_least)>;

inline Measure fastest_measure([[maybe_unused]] const Effort& effort) {
#ifdef CARDJUDGE_X86_VECTORS
  if (effort.vectors && __builtin_cpu_supports("avx2")) return Lockstep();
#endif
  return most_steps_portable;
}

// The shard's longest games, in order, if they beat the maximum for one card less.
// Precondition: `maxima` holds for all smaller decks.
inline Record survey(int size, const Maxima& maxima, Shard shard, const Effort& effort) {
  const std::vector<Position> parts = parts_of(size, shard);
  std::vector<int> most_steps(parts.size());
  std::atomic<std::size_t> next{0};
  std::atomic<int> best{size > 1 ? maxima[static_cast<std::size_t>(size - 1)] + 1 : 0};
  in_threads(effort.threads, [&](bool reports) {
    const Measure measure = fastest_measure(effort);
    for (std::size_t part = next++; part < parts.size(); part = next++) {
      int known = best;
      most_steps[part] = measure(parts[part], maxima, known);
      while (most_steps[part] > known && !best.compare_exchange_weak(known, most_steps[part])) {
      }
      if (reports) effort.on_progress(size, double(part + 1) / double(parts.size()));
    }
  });
  // Only the few parts that hold a longest game are searched again, for its decks.
  Record record{best};
  const Measure measure = fastest_measure(effort);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (most_steps[part] != record.steps) continue;
    if (parts[part].unused == 0) search(parts[part], maxima, record);
    parts[part].for_each_next([&](const Position& piece) {
      if (measure(piece, maxima, record.steps) >= 0) search(piece, maxima, record);
    });
  }
  std::sort(record.decks.begin(), record.decks.end());
  return record;
}

}  // namespace longest

// How a search is shared out: among machines, in parts, and among threads.
#pragma once

#include <cstddef>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

// MinGW's "win32" compilers have no std::thread.
#if !defined(CARDJUDGE_PORTABLE) && (!defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS))
#define CARDJUDGE_THREADS
#endif

namespace longest {

// Part `index` of `count`, from 1.
struct Part {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct Effort {
  unsigned threads = 0;  // 0 for all cores.
  bool vectors = true;
  std::function<void(double fraction)> on_progress = [](double) {};
};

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

}  // namespace longest

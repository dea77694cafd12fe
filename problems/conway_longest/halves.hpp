// The search that cuts a game in two: a chain of Extenders leads from all decks of a few cards to
// the long games of n. Nothing is stored but one batch for each size.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "fast/effort.hpp"
#include "fast/extender.hpp"
#include "fast/record.hpp"

namespace longest {

using PortableGames = Games<PortableRow>;
using PortableSink = GameSink<PortableRow>;

#ifdef CARDJUDGE_X86_VECTORS
// An Extender with all of its code compiled for VectorRow's instructions.
template <typename LongerRow>
struct VectorExtender {
  CARDJUDGE_SSSE3 __attribute__((flatten)) void operator()(const Games<VectorRow>& games) {
    extender(games);
  }
  Extender<VectorRow, LongerRow> extender;
};

inline PortableSink vector_chain(int smallest, Goal goal, const Reach& reach, PortableSink sink) {
  GameSink<VectorRow> chain = VectorExtender<PortableRow>{{goal, reach, std::move(sink)}};
  for (goal = goal.smaller(); goal.size > smallest; goal = goal.smaller()) {
    chain = VectorExtender<VectorRow>{{goal, reach, std::move(chain)}};
  }
  return [chain](const PortableGames& games) {
    Games<VectorRow> converted;
    for (const Game<PortableRow>& game : games) {
      converted.push_back({VectorRow(game.start), VectorRow(game.end), game.seen, game.steps});
    }
    chain(converted);
  };
}
#endif

// Takes games of `smallest` cards, and gives `sink` those of the goal that come from them.
inline PortableSink chain_of(int smallest, Goal goal, const Reach& reach,
                             [[maybe_unused]] bool vectors, PortableSink sink) {
  for (; goal.size > smallest; goal = goal.smaller()) {
#ifdef CARDJUDGE_X86_VECTORS
    const bool fits = static_cast<std::size_t>(goal.size) <= kVectorPlaces + 1;
    if (vectors && fits && __builtin_cpu_supports("ssse3")) {
      return vector_chain(smallest, goal, reach, std::move(sink));
    }
#endif
    sink = Extender<PortableRow, PortableRow>(goal, reach, std::move(sink));
  }
  return sink;
}

inline Game<PortableRow> played(const PortableRow& start) {
  Game<PortableRow> game{start, start, 0, 0};
  for (int top = start.top(); top != 0; top = game.end.top()) {
    game = {start, game.end.reversed(top), game.seen | 1U << top, game.steps + 1};
  }
  return game;
}

// The decks that the chain starts from. Saved parts must merge with those of any later release, so
// their size and their order must never change.
class Seeds {
 public:
  explicit Seeds(int goal_size) : size_(std::clamp(goal_size - 6, 1, 11)) {
    for (int card = 2; card <= size_; ++card) {
      count_ *= static_cast<unsigned>(card);
    }
    // Steps of the golden ratio spread every run of seeds over all decks, which evens out the work.
    stride_ = count_ * 618034 / 1000000;
    while (std::gcd(stride_, count_) != 1)
      ++stride_;
  }

  int size() const { return size_; }
  std::uint64_t count() const { return count_; }

  PortableRow operator[](std::uint64_t index) const {
    PortableRow row = PortableRow::sorted();
    std::uint64_t rank = index * stride_ % count_;
    for (auto places = static_cast<std::size_t>(size_); places > 1; rank /= places--) {
      std::swap(row.cards[places - 1], row.cards[rank % places]);
    }
    return row;
  }

 private:
  int size_;
  std::uint64_t count_ = 1;
  std::uint64_t stride_;
};

inline Deck deck_of(const PortableRow& row, int size) {
  Deck deck(row.cards.begin(), row.cards.begin() + size);
  for (int& card : deck) {
    ++card;
  }
  return deck;
}

// Gives `sink` each of the part's games once, if it reaches the bar as that is in the end, and
// perhaps some that were long enough earlier. It is called from several threads.
inline void list_games(Goal goal, const Reach& reach, Part part, const Effort& effort,
                       const PortableSink& sink) {
  const Seeds seeds(goal.size);
  const std::uint64_t first = seeds.count() * (part.index - 1) / part.count;
  const std::uint64_t count = seeds.count() * part.index / part.count - first;
  const std::uint64_t share = std::clamp<std::uint64_t>(count / 1024, 1, 256);
  Goal seed_goal = goal;
  while (seed_goal.size > seeds.size())
    seed_goal = seed_goal.smaller();
  std::atomic<std::uint64_t> taken{0};
  in_threads(count > 1000 || goal.size > 12 ? effort.threads : 1, [&](bool reports) {
    const PortableSink chain = chain_of(seeds.size(), goal, reach, effort.vectors, sink);
    PortableGames games;
    for (std::uint64_t start = 0; (start = taken.fetch_add(share)) < count; games.clear()) {
      const std::uint64_t end = std::min(start + share, count);
      for (std::uint64_t index = start; index < end; ++index) {
        const Game<PortableRow> game = played(seeds[first + index]);
        if (game.steps >= seed_goal.least()) games.push_back(game);
      }
      chain(games);
      if (reports) effort.on_progress(double(end) / double(count));
    }
  });
}

// The part's longest games, in order, if they take at least `least` steps. Each game that it finds
// raises the bar for the rest of the search.
inline Record longest_in(int size, int least, double cut, const Reach& reach, Part part,
                         const Effort& effort) {
  Record record{least};
  std::atomic<int> bar{least};
  std::atomic_flag is_busy = ATOMIC_FLAG_INIT;  // Not every library has std::mutex.
  list_games({size, &bar, cut}, reach, part, effort, [&](const PortableGames& games) {
    for (const Game<PortableRow>& game : games) {
      if (game.steps < bar) continue;
      while (is_busy.test_and_set()) {
      }
      record.offer(game.steps, deck_of(game.start, size));
      bar = record.steps;
      is_busy.clear();
    }
  });
  std::sort(record.decks.begin(), record.decks.end());
  return record;
}

class Halves {
 public:
  // Takes a moment over small decks, whose maxima show where a walk back is in vain.
  Halves(int size, const Effort& effort) : size_(size) {
    for (int smaller = 1; smaller <= std::min(size - 3, 12); ++smaller) {
      maxima_.push_back(longest_in(smaller, maxima_.back(), kHalf, reach(), {}, effort).steps);
    }
  }

  // The steps of a long game, for a few hundredths of the work of proving one longest.
  int guess(const Effort& effort) const {
    return longest_in(size_, maxima_.back(), 2.0 / 3, reach(), {}, effort).steps;
  }

  Record prove(int least, Part part, const Effort& effort) const {
    return longest_in(size_, least, kHalf, reach(), part, effort);
  }

 private:
  Reach reach() const { return reach_of(maxima_); }

  int size_;
  std::vector<int> maxima_ = {0};
};

}  // namespace longest

// A plain scalar forward search with Knuth's three cuts, for the plain form only. Like our solution
// it finds the maxima for smaller decks itself. scripts/bench.py measures ours against it.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

namespace {

// A card with no value yet is minus the place in which it started, counted from 1.
using Cards = std::array<signed char, 16>;

struct Search {
  int size = 0;
  std::array<int, 17> maxima{};
  Cards start{};
  std::vector<Cards> best_decks;

  void extend(const Cards& waiting, unsigned unused, int steps, int live) {
    const int origin = -waiting[0];
    signed char& chosen = start[static_cast<std::size_t>(origin - 1)];
    int& best = maxima[static_cast<std::size_t>(size)];
    if (unused == 0) {  // Cut 1: card 1 comes last.
      chosen = 1;
      if (steps > best) best_decks.clear();
      if (steps >= best) best_decks.push_back(start);
      best = std::max(best, steps);
      return;
    }
    for (unsigned left = unused; left != 0; left &= left - 1) {
      const int value = __builtin_ctz(left);
      if (value == origin) continue;  // Cut 2: no card starts in its own place.
      Cards deck = waiting;
      deck[0] = chosen = static_cast<signed char>(value);
      int now = steps;
      int still_live = live;
      for (; deck[0] > 0; ++now) {
        std::reverse(deck.begin(), deck.begin() + deck[0]);
      }
      while (deck[static_cast<std::size_t>(still_live - 1)] == still_live) {
        --still_live;
      }
      // Cut 3: the largest cards have settled, and the rest cannot take long enough.
      if (now + maxima[static_cast<std::size_t>(still_live)] < best) continue;
      extend(deck, unused ^ 1U << value, now, still_live);
    }
  }

  void run(int cards) {
    size = cards;
    Cards deck{};
    for (int place = 0; place < size; ++place) {
      deck[static_cast<std::size_t>(place)] = static_cast<signed char>(-place - 1);
    }
    maxima[static_cast<std::size_t>(size)] = maxima[static_cast<std::size_t>(size - 1)];
    best_decks.clear();
    extend(deck, (2U << size) - 4, 0, size);
    std::sort(best_decks.begin(), best_decks.end());
  }
};

}  // namespace

int main() {
  for (int size = 0; std::scanf("%d", &size) == 1;) {
    Search search;
    for (int cards = 1; cards <= size; ++cards) {
      search.run(cards);
    }
    std::printf("%d %zu\n", search.maxima[static_cast<std::size_t>(size)],
                search.best_decks.size());
    for (const Cards& deck : search.best_decks) {
      for (int place = 0; place < size; ++place) {
        std::printf("%d%c", deck[static_cast<std::size_t>(place)], place + 1 < size ? ' ' : '\n');
      }
    }
  }
}

// The fast twin of most_steps_portable, for AVX2. A search that plays one game at a time is held up
// by branch misses, so this one advances hundreds of games together with no branch on any card.
#pragma once

#include "../common/platform.hpp"
#include "forward.hpp"

#ifdef CARDJUDGE_X86_VECTORS
#include <immintrin.h>

#define CARDJUDGE_AVX2 __attribute__((target("avx2")))

namespace longest {

class Lockstep {
 public:
  CARDJUDGE_AVX2 int operator()(const Position& position, const Maxima& maxima, int at_least) {
    if (position.unused == 0 || at_least < 1)
      return most_steps_portable(position, maxima, at_least);
    Game root{position.cards, {}};
    std::size_t level = 0;
    for (std::int8_t value = 1; value < kMostCards; ++value) {
      if ((position.unused >> value & 1) != 0) root.notes[level++] = value;
    }
    root.notes[kSteps] = static_cast<std::int8_t>(position.steps);
    for (std::size_t live = 1; live < kMostCards; ++live) {
      const bool smaller = live < static_cast<std::size_t>(position.size);
      needed_[live] = static_cast<std::uint8_t>(smaller ? std::max(at_least - maxima[live], 0) : 0);
    }
    most_ = -1;
    waiting(level)[counts_[level]++] = root;
    for (; level > 0; --level) {
      drain(level, 1);
    }
    return most_;
  }

 private:
  // `notes` lists the unused values, and ends with the step count.
  struct alignas(32) Game {
    std::array<std::int8_t, kMostCards> cards, notes;
  };
  static constexpr std::size_t kSteps = 15;
  static constexpr std::size_t kBatch = 512;  // Games that are played together.
  static constexpr std::size_t kPairs = 4;    // Registers in flight, to hide the shuffles' latency.
  static constexpr int kStepsATurn = 5;
  static constexpr std::size_t kRoom = 2 * kBatch + 2 * kPairs;

  // Row j takes unused value j for the top card (first half), and out of the list (second half).
  static constexpr auto kChoices = [] {
    std::array<std::array<std::int8_t, 32>, kSteps> rows{};
    for (std::size_t choice = 0; choice < kSteps; ++choice) {
      for (std::size_t place = 0; place < kMostCards; ++place) {
        const bool shifted = place >= choice && place < kSteps;
        rows[choice][place] = static_cast<std::int8_t>(place == 0 ? choice : 0x80);
        rows[choice][kMostCards + place] = static_cast<std::int8_t>(place + (shifted ? 1 : 0));
      }
    }
    return rows;
  }();

  CARDJUDGE_AVX2 static __m256i load(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
  }
  CARDJUDGE_AVX2 static __m256i load_twice(const void* bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(bytes)));
  }
  CARDJUDGE_AVX2 static void store(Game* game, __m256i bytes) {
    _mm256_store_si256(reinterpret_cast<__m256i*>(game), bytes);
  }

  CARDJUDGE_AVX2 static __m256i first_halves(__m256i left, __m256i right) {
    return _mm256_permute2x128_si256(left, right, 0x20);
  }
  CARDJUDGE_AVX2 static __m256i second_halves(__m256i left, __m256i right) {
    return _mm256_permute2x128_si256(left, right, 0x31);
  }

  // The games that wait for a value, with `level` values unused.
  Game* waiting(std::size_t level) { return &waiting_[level * kRoom]; }

  // Works off a level while it has `enough` games, so that most batches are full.
  CARDJUDGE_AVX2 void drain(std::size_t level, std::size_t enough) {
    for (std::size_t& count = counts_[level]; count >= enough;) {
      const std::size_t parents = std::min(count, kBatch / level);
      count -= parents;
      std::size_t playing = expand(waiting(level) + count, parents, level);
      while (playing > 0) {
        playing = advance(playing, level - 1);
      }
      if (level > 1) drain(level - 1, kBatch / (level - 1));
      for (; counts_[0] > 0; --counts_[0]) {  // These have ended, and were not cut.
        const Game& ended = waiting(0)[counts_[0] - 1];
        most_ = std::max<int>(most_, static_cast<std::uint8_t>(ended.notes[kSteps]));
      }
    }
  }

  // Fills playing_ with the parents' children, and returns their number.
  CARDJUDGE_AVX2 std::size_t expand(const Game* parents, std::size_t count, std::size_t level) {
    const __m256i below_top = _mm256_setr_epi64x(~0xFFLL, -1, 0, 0);
    Game* child = playing_.data();
    for (const Game* parent = parents; parent != parents + count; ++parent) {
      const __m256i rest = _mm256_and_si256(load(parent), below_top);
      const __m256i notes = load_twice(&parent->notes);
      const int origin = ~parent->cards[0];
      for (std::size_t choice = 0; choice < level; ++choice) {
        store(child, _mm256_or_si256(rest, _mm256_shuffle_epi8(notes, load(&kChoices[choice]))));
        child += parent->notes[choice] != origin ? 1 : 0;
      }
    }
    return static_cast<std::size_t>(child - playing_.data());
  }

  // Gives each playing game a few steps. Drops those that are cut, moves those that wait to their
  // level, and returns how many play on.
  CARDJUDGE_AVX2 std::size_t advance(std::size_t count, std::size_t level) {
    const __m256i places = load_twice(Position(0).cards.data());
    const __m256i zero = _mm256_setzero_si256();
    const __m256i needed = load_twice(needed_.data());
    const __m256i steps_byte = _mm256_slli_si256(_mm256_set1_epi8(-1), kSteps);
    Game* const games = playing_.data();
    Game* playing = games;
    Game* waits = waiting(level) + counts_[level];
    // The last group is filled up with sorted decks, which are cut at once.
    for (std::size_t extra = 0; extra < 2 * kPairs; ++extra) {
      store(games + count + extra, _mm256_inserti128_si256(places, _mm_setzero_si128(), 1));
    }
    for (const Game* group = games; group < games + count; group += 2 * kPairs) {
      __m256i decks[kPairs];
      __m256i taken[kPairs];
#pragma GCC unroll 4
      for (std::size_t pair = 0; pair < kPairs; ++pair) {
        decks[pair] = first_halves(load(group + 2 * pair), load(group + 2 * pair + 1));
        taken[pair] = zero;
      }
      for (int step = 0; step < kStepsATurn; ++step) {
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < kPairs; ++pair) {
          // Place i takes card top - i if that is not negative, so a waiting game stands still.
          const __m256i top = _mm256_shuffle_epi8(decks[pair], zero);
          const __m256i mirror = _mm256_sub_epi8(top, places);
          decks[pair] =
              _mm256_shuffle_epi8(decks[pair], _mm256_blendv_epi8(mirror, places, mirror));
          taken[pair] = _mm256_sub_epi8(taken[pair], _mm256_cmpgt_epi8(top, zero));
        }
      }
#pragma GCC unroll 4
      for (std::size_t pair = 0; pair < kPairs; ++pair) {
        __m256i notes = second_halves(load(group + 2 * pair), load(group + 2 * pair + 1));
        notes = _mm256_add_epi8(notes, _mm256_and_si256(taken[pair], steps_byte));
        const unsigned cut = cuts(decks[pair], notes, places, needed);
        const auto unnamed = static_cast<unsigned>(_mm256_movemask_epi8(decks[pair]));
        sort_out(first_halves(decks[pair], notes), cut & 0xFFFF, unnamed, waits, playing);
        sort_out(second_halves(decks[pair], notes), cut >> 16, unnamed >> 16, waits, playing);
      }
    }
    counts_[level] = static_cast<std::size_t>(waits - waiting(level));
    return static_cast<std::size_t>(playing - games);
  }

  // Writes the game to both lists, but lengthens only the one that it belongs to, if any.
  CARDJUDGE_AVX2 static void sort_out(__m256i game, unsigned cut, unsigned unnamed, Game*& waits,
                                      Game*& playing) {
    const unsigned alive = cut == 0 ? 1 : 0;
    store(waits, game);
    store(playing, game);
    waits += alive & unnamed;
    playing += alive & ~unnamed;
  }

  // Sets bit m of a game's 16 if the cards from place m on have settled, too early for a record.
  CARDJUDGE_AVX2 static unsigned cuts(__m256i decks, __m256i notes, __m256i places,
                                      __m256i needed) {
    // A shift brings in zeros, so the minimum of each suffix is found as a maximum of complements.
    const __m256i last = _mm256_set1_epi8(kMostCards - 1);
    __m256i highest = _mm256_sub_epi8(last, decks);
    highest = _mm256_max_epi8(highest, _mm256_srli_si256(highest, 1));
    highest = _mm256_max_epi8(highest, _mm256_srli_si256(highest, 2));
    highest = _mm256_max_epi8(highest, _mm256_srli_si256(highest, 4));
    highest = _mm256_max_epi8(highest, _mm256_srli_si256(highest, 8));
    const __m256i unsettled = _mm256_cmpgt_epi8(highest, _mm256_sub_epi8(last, places));
    const __m256i steps = _mm256_shuffle_epi8(notes, last);
    const __m256i enough = _mm256_cmpeq_epi8(_mm256_max_epu8(steps, needed), steps);
    return ~static_cast<unsigned>(_mm256_movemask_epi8(_mm256_or_si256(unsettled, enough)));
  }

  std::vector<Game> playing_ = std::vector<Game>(kRoom);
  std::vector<Game> waiting_ = std::vector<Game>(kMostCards * kRoom);
  std::array<std::size_t, kMostCards> counts_{};
  std::array<std::uint8_t, kMostCards> needed_{};  // The steps by which m live cards are not cut.
  int most_ = -1;
};

}  // namespace longest
#endif

#include "survey.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "../common/testing.hpp"
#include "results.hpp"

namespace longest {
namespace {

// OEIS A000375 and A123398, from n = 1.
constexpr Maxima kPublishedSteps = {0,  0,  1,  2,  4,  7,   10,  16, 22,
                                    30, 38, 51, 65, 80, 101, 113, 139};
constexpr Maxima kPublishedCounts = {0, 1, 1, 2, 2, 1, 5, 2, 1, 1, 1, 1, 1, 1, 4, 6, 1};

Record brute_force(int size) {
  Deck deck(static_cast<std::size_t>(size));
  std::iota(deck.begin(), deck.end(), 1);
  Record record;
  do {
    record.offer(static_cast<int>(topswops::count_reversals(deck)), deck);
  } while (std::next_permutation(deck.begin(), deck.end()));
  return record;
}

TEST(Survey, EqualsBruteForceOnBothPathsForAnyThreadsAndShards) {
  Maxima maxima{};
  for (int size = 1; size <= 9; ++size) {
    const Record expected = brute_force(size);
    for (const bool vectors : {false, true}) {
      for (const auto& [threads, shards] :
           {std::pair{1U, 1U}, {2U, 1U}, {7U, 1U}, {2U, 3U}, {1U, 70U}}) {
        Record merged;
        for (std::size_t index = 1; index <= shards; ++index) {
          const Record part = survey(size, maxima, {index, shards}, {threads, vectors});
          for (const Deck& deck : part.decks) {
            merged.offer(part.steps, deck);
          }
        }
        if (shards > 1) std::sort(merged.decks.begin(), merged.decks.end());
        EXPECT_EQ(merged.steps, expected.steps) << size;
        EXPECT_EQ(merged.decks, expected.decks) << size;
      }
    }
    maxima[static_cast<std::size_t>(size)] = expected.steps;
  }
}

TEST(Survey, FindsThePublishedRecordsUpToTwelveCards) {
  Maxima maxima{};
  for (std::size_t size = 1; size <= 12; ++size) {
    const Record record = survey(static_cast<int>(size), maxima, {}, {});
    EXPECT_EQ(record.steps, kPublishedSteps[size]);
    EXPECT_EQ(static_cast<int>(record.decks.size()), kPublishedCounts[size]);
    for (const Deck& deck : record.decks) {
      EXPECT_EQ(topswops::count_reversals(deck), record.steps);
    }
    maxima[size] = record.steps;
  }
}

TEST(Survey, TheDivisionIntoShardsIsFixed) {
  EXPECT_EQ(parts_of(12, {}).size(), 110U);
  EXPECT_EQ(parts_of(13, {}).size(), 1260U);
  const Position part = parts_of(16, {5, 1000}).at(1);
  EXPECT_EQ(std::vector<int>(part.start.begin(), part.start.end()),
            (std::vector<int>{1, 8, 0, 0, 0, 0, 0, 0, 10, 0, 3, 0, 0, 0, 0, 0}));
}

#ifdef CARDJUDGE_X86_VECTORS
// Small corners of the large searches, which fill all 16 bytes and pass 127 steps.
TEST(Lockstep, AgreesWithThePortableSearchDeepInLargeDecks) {
  if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "this processor has no AVX2";
  std::mt19937 random(1);
  Lockstep lockstep;
  for (int round = 0; round < 300; ++round) {
    Position position(13 + round % 4);
    for (int unused = position.size - 1; unused > 6; --unused) {
      std::vector<Position> choices;
      position.for_each_next([&choices](const Position& next) { choices.push_back(next); });
      position = choices.at(random() % choices.size());
    }
    position.steps += round % 3 * 45;
    const int most = most_steps_portable(position, kPublishedSteps, 1);
    for (const int at_least : {1, most, most + 1}) {
      ASSERT_EQ(lockstep(position, kPublishedSteps, at_least), at_least <= most ? most : -1);
    }
  }
}
#endif

TEST(Merger, CopesWithMutatedParts) {
  cardjudge::for_each_mutation(
      "shard 2/2 n 4|4 1|3 1 4 2|shard 1/2 n 4|4 1|2 4 1 3|", [](std::string_view text) {
        Merger merger;
        std::string storage;
        for (std::size_t end = text.find('|'); end != std::string::npos; end = text.find('|')) {
          const std::string_view line = cardjudge::clean_line(text.substr(0, end), storage);
          if (!cardjudge::unquote(line).empty()) merger.take(line);
          text.remove_prefix(end + 1);
        }
        EXPECT_EQ(merger.finish().decks, (std::vector<Deck>{{2, 4, 1, 3}, {3, 1, 4, 2}}));
      });
}

}  // namespace
}  // namespace longest

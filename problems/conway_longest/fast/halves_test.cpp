#include "../halves.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <tuple>

namespace longest {
namespace {

// The most steps for 0 to 12 cards, from OEIS A000375.
const std::vector<int> kSmallMaxima = {0, 0, 1, 2, 4, 7, 10, 16, 22, 30, 38, 51, 65};

using Listed = std::multiset<std::pair<int, Deck>>;

// Collects the games, and replays each to check what is carried along with it.
PortableSink into(Listed& listed, int size) {
  return [&listed, size](const PortableGames& games) {
    for (const Game<PortableRow>& game : games) {
      const Game<PortableRow> replayed = played(game.start);
      ASSERT_EQ(std::tie(game.steps, game.seen, game.end.cards),
                std::tie(replayed.steps, replayed.seen, replayed.end.cards));
      listed.emplace(game.steps, deck_of(game.start, size));
    }
  };
}

Listed every_game(int size) {
  Deck deck(static_cast<std::size_t>(size));
  std::iota(deck.begin(), deck.end(), 1);
  Listed games;
  do {
    games.emplace(static_cast<int>(topswops::count_reversals(deck)), deck);
  } while (std::next_permutation(deck.begin(), deck.end()));
  return games;
}

TEST(Halves, ListsEachGameOnceAsBruteForceDoesForEveryBar) {
  for (int size = 1; size <= 8; ++size) {
    Listed expected = every_game(size);
    for (std::atomic<int> bar{0}; bar <= kSmallMaxima[static_cast<std::size_t>(size)] + 1; ++bar) {
      expected.erase(expected.begin(), expected.lower_bound({bar, {}}));
      for (const bool vectors : {false, true}) {
        Listed listed;
        list_games({size, &bar}, reach_of(kSmallMaxima), {}, {1, vectors}, into(listed, size));
        ASSERT_TRUE(listed == expected) << size << " cards, " << bar << " steps";
      }
    }
  }
}

// Step by step, as a check on the walk back that is taken in pieces.
std::size_t games_that_end_in(const PortableRow& row, int size, int steps_left) {
  std::size_t games = 1;
  for (int card = 1; card < size && steps_left > 0; ++card) {
    if ((row.in_place() >> card & 1) != 0)
      games += games_that_end_in(row.reversed(card), size, steps_left - 1);
  }
  return games;
}

TEST(Halves, AVeryWideWalkBackLosesNoGameAndPassesThemOnInPieces) {
  // Undoing the turn leaves ten cards in place.
  const Game<PortableRow> second =
      played(PortableRow::sorted().reversed_under_top(11).with(0, 11).with(1, 0));
  const std::atomic<int> bar{0};
  std::size_t found = 0;
  std::size_t most_at_once = 0;
  chain_of(12, {13, &bar}, reach_of({0}), true, [&](const PortableGames& games) {
    most_at_once = std::max(most_at_once, games.size());
    for (const Game<PortableRow>& game : games) {
      found += game.start.cards[12] == second.start.top() && game.steps > second.steps ? 1U : 0U;
    }
  })(PortableGames(500, second));
  const PortableRow before_turn = second.start.reversed_under_top(11).with(0, 12);
  EXPECT_EQ(found, 500 * games_that_end_in(before_turn, 12, second.steps - 1));
  EXPECT_GT(found, 100000U);
  EXPECT_LE(most_at_once, 8192U);
}

TEST(Halves, FindsThePublishedRecordsOnBothPathsForAnyThreads) {
  const std::vector<std::size_t> counts = {0, 1, 1, 2, 2, 1, 5, 2, 1, 1, 1, 1, 1};  // A123398.
  for (std::size_t size = 1; size <= 12; ++size) {
    for (const Effort& effort : {Effort{1, true}, Effort{2, false}, Effort{7, true}}) {
      const Halves halves(static_cast<int>(size), effort);
      const Record record = halves.prove(halves.guess(effort), {}, effort);
      EXPECT_EQ(record.steps, kSmallMaxima[size]) << size;
      EXPECT_EQ(record.decks.size(), counts[size]) << size;
      EXPECT_EQ(std::set<Deck>(record.decks.begin(), record.decks.end()).size(), counts[size]);
      for (const Deck& deck : record.decks) {
        EXPECT_EQ(topswops::count_reversals(deck), record.steps);
      }
    }
  }
}

TEST(Halves, EachGameIsInTheSamePartForEveryBar) {
  std::map<Deck, std::size_t> part_of;
  for (std::atomic<int> bar{20}; bar <= 30; ++bar) {
    for (std::size_t index = 1; index <= 4; ++index) {
      Listed listed;
      list_games({9, &bar}, reach_of(kSmallMaxima), {index, 4}, {1}, into(listed, 9));
      for (const auto& [steps, deck] : listed) {
        ASSERT_EQ(part_of.emplace(deck, index).first->second, index) << steps;
      }
    }
  }
  Listed whole;
  const std::atomic<int> bar{20};
  list_games({9, &bar}, reach_of(kSmallMaxima), {}, {1}, into(whole, 9));
  EXPECT_EQ(part_of.size(), whole.size());
}

TEST(Halves, TheDivisionIntoPartsIsFixed) {
  EXPECT_EQ(Seeds(12).count(), 720U);
  EXPECT_EQ(Seeds(18).count(), 39916800U);
  EXPECT_EQ(deck_of(Seeds(14)[1000], 8), (Deck{7, 3, 6, 8, 4, 5, 2, 1}));
  EXPECT_EQ(deck_of(Seeds(18)[39916799], 11), (Deck{4, 5, 3, 11, 7, 6, 10, 1, 8, 9, 2}));
  const Halves halves(11, {});
  std::vector<int> steps;
  for (std::size_t index = 1; index <= 6; ++index) {
    steps.push_back(halves.prove(0, {index, 6}, {}).steps);
  }
  EXPECT_EQ(steps, (std::vector<int>{45, 45, 44, 44, 47, 51}));
}

// Corners of the large searches, whose rows fill a register and then outgrow it.
TEST(Halves, BothPathsAgreeFromFifteenCardsToEighteen) {
  std::mt19937 random(1);
  for (int size = 16; size <= kMostCardsInRow; ++size) {
    PortableGames seeds;
    for (int round = 0; round < 100; ++round) {
      PortableRow row = PortableRow::sorted();
      std::shuffle(row.cards.begin(), row.cards.begin() + 15, random);
      seeds.push_back(played(row));
    }
    const std::atomic<int> bar{50};
    Listed plain;
    Listed vector;
    chain_of(15, {size, &bar}, reach_of({0}), false, into(plain, size))(seeds);
    chain_of(15, {size, &bar}, reach_of(kSmallMaxima), true, into(vector, size))(seeds);
    EXPECT_FALSE(plain.empty()) << size;
    EXPECT_TRUE(plain == vector) << size;
  }
}

}  // namespace
}  // namespace longest

#include "../topswops.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "../../common/testing.hpp"
#include "parse.hpp"
#include "small_deck.hpp"

namespace topswops {
namespace {

using cardjudge::refuses;

Deck sorted_deck(std::size_t size) {
  Deck deck(size);
  std::iota(deck.begin(), deck.end(), 1);
  return deck;
}

// The sum of 2^k over the cards k that lie in position k.
int potential(const Deck& deck) {
  int sum = 0;
  for (std::size_t place = 0; place < deck.size(); ++place) {
    if (deck[place] == static_cast<int>(place) + 1) sum += 1 << deck[place];
  }
  return sum;
}

TEST(Topswops, ThePotentialOfTheProofGrowsInEveryGameOfUpToEightCards) {
  for (std::size_t size = 1; size <= 8; ++size) {
    Deck start = sorted_deck(size);
    do {
      Deck deck = start;
      int before = potential(deck);
      play(deck, [&](int /*size*/) {
        ASSERT_GT(potential(deck), before);
        before = potential(deck);
        ASSERT_LT(before, 2 << size);
      });
      ASSERT_EQ(deck.front(), 1);
    } while (std::next_permutation(start.begin(), start.end()));
  }
}

TEST(Topswops, SmallDecksCountTheSameOnEveryPath) {
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    Deck deck = sorted_deck(1 + random() % 16);
    std::shuffle(deck.begin(), deck.end(), random);
    SmallDeck small;
    small.fill(99);
    std::copy(deck.begin(), deck.end(), small.begin());
    ASSERT_EQ(count_small_reversals(small), count_reversals(deck));
    ASSERT_EQ(count_small_reversals_portable(small), count_reversals(deck));
  }
}

TEST(ParseDeck, NamesTheRepeatedAndTheMissingCard) {
  EXPECT_TRUE(refuses(parse_deck, "1 3 3", "card 3 is repeated and card 2 is missing"));
  EXPECT_TRUE(refuses(parse_deck, "1 2 K", "card 13 is too high and card 3 is missing"));
  EXPECT_TRUE(refuses(parse_deck, "1 0", "'0' is not a card"));
  EXPECT_TRUE(refuses(parse_deck, "{}", "empty"));
  std::string too_many;
  for (const int card : sorted_deck(1001)) {
    too_many += std::to_string(card) + ' ';
  }
  EXPECT_TRUE(refuses(parse_deck, too_many, "too many cards"));
}

TEST(ParseDeck, ExplainsTheTwoLettersTOnlyWhenOneIsInvolved) {
  for (const char* deck : {"T 2 3", "Т A 3", "1 2 т", "t 2 3 4 5 6 7 8 9 10"}) {
    EXPECT_TRUE(refuses(parse_deck, deck, "Latin T is a ten")) << deck;
  }
  EXPECT_FALSE(refuses(parse_deck, "Т 2 2", "Latin T"));
}

TEST(ParseDeck, AgreesWithItsFastTwinOnMutations) {
  cardjudge::check_twin_parsers<SmallDeck>("5 7 10 8 1 3 11 4 9 2 6", read_strict_deck, parse_deck,
                                           [](const SmallDeck& small, const TypedDeck& typed) {
                                             return std::equal(typed.cards.begin(),
                                                               typed.cards.end(), small.begin());
                                           });
}

}  // namespace
}  // namespace topswops

#include "../round.hpp"

#include <gtest/gtest.h>

#include <array>

#include "../../common/testing.hpp"
#include "parse.hpp"

namespace blackjack {
namespace {

using cardjudge::refuses;

// Deals the cards, hits so many times, and stands if the round is still open.
Result result_of(std::string_view cards, int hits) {
  Shoe shoe(parse_shoe(cards).cards);
  Round round(shoe);
  for (; hits > 0; --hits) {
    round.hit(shoe);
  }
  if (round.open()) round.stand(shoe);
  return round.result();
}

TEST(HandValue, CountsOneAceAsElevenWhileItFits) {
  const HandValue two_aces = HandValue{}.with(1).with(1);
  EXPECT_EQ(two_aces.total(), 12);
  EXPECT_EQ(two_aces.with(9).total(), 21);
  EXPECT_EQ(two_aces.with(13).total(), 12);
}

TEST(Round, ReachesEveryResult) {
  EXPECT_EQ(result_of("A A K K", 0), Result::kBlackjack);
  EXPECT_EQ(result_of("9 A K K", 0), Result::kDealerBlackjack);
  EXPECT_EQ(result_of("10 2 6 2 6", 1), Result::kBust);
  EXPECT_EQ(result_of("2 10 2 6 6", 0), Result::kDealerBust);
  EXPECT_EQ(result_of("10 A 8 6", 0), Result::kWin);
  EXPECT_EQ(result_of("10 10 6 7", 0), Result::kLose);
  EXPECT_EQ(result_of("5 10 6 6 K 5", 1), Result::kPush);
  EXPECT_THROW(result_of("10 10 6 6", 0), EmptyShoe);
  EXPECT_EQ(gain(Result::kBlackjack, 5), 750);
}

TEST(Shoe, ShufflesWhenFewerThan78CardsAreLeft) {
  Shoe shoe(1);
  std::array<int, 14> counts{};
  for (int left = 312; left > 0; --left) {
    EXPECT_EQ(Shoe(shoe).shuffle_if_low(), left < 78);
    ++counts.at(static_cast<std::size_t>(shoe.draw()));
  }
  EXPECT_EQ(std::count(counts.begin(), counts.end(), 24), 13);
  EXPECT_FALSE(Shoe(Ranks{2}).shuffle_if_low());
}

TEST(ParseCommand, ReadsCashExactly) {
  EXPECT_EQ(parse_command("cash 0").number, 0U);
  EXPECT_EQ(parse_command("cash 7.5").number, 750U);
  EXPECT_EQ(parse_command("CASH 007.05").number, 705U);
  EXPECT_EQ(parse_command("cash 1000000000.00").number, 100000000000U);
  for (const char* line : {"cash 1.234", "cash 1000000000.01", "cash -1", "cash 1e3", "cash 1.",
                           "cash 184467440737095517"}) {
    EXPECT_TRUE(refuses(parse_command, line, "not an amount")) << line;
  }
  EXPECT_TRUE(refuses(parse_command, "cash 1,000", "more than one value"));
}

TEST(ParseCommand, NamesTheFault) {
  for (const char* line : {"bet 0", "bet 7", "bet 30", "bet 5.5", "bet"}) {
    EXPECT_TRUE(refuses(parse_command, line, "5, 10, 15, 20 or 25")) << line;
  }
  EXPECT_TRUE(refuses(parse_command, "seed 18446744073709551616", "not a seed"));
  EXPECT_TRUE(refuses(parse_command, "shoe", "no cards"));
  EXPECT_TRUE(refuses(parse_command, "shoe A 11", "'11' is not a rank"));
  EXPECT_TRUE(refuses(parse_command, "hit me", "expected nothing"));
  EXPECT_TRUE(refuses(parse_command, "double", "not a command"));
}

TEST(ParseCommand, AgreesWithItsFastTwinOnMutations) {
  for (const char* line : {"bet 15", "stand", "h"}) {
    cardjudge::check_twin_parsers<Command>(
        line, read_strict_command, parse_command, [](const Command& fast, const Command& general) {
          return fast.verb == general.verb && fast.number == general.number;
        });
  }
  for (const char* line : {"shoe {A, 10, K}", "cash 12.50", "seed 1"}) {
    cardjudge::for_each_mutation(line, [](std::string_view mutant) {
      std::string storage;
      parse_command(cardjudge::clean_line(mutant, storage));
    });
  }
}

}  // namespace
}  // namespace blackjack

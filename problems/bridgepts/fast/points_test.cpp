#include "../points.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "../../common/testing.hpp"
#include "../topcoder.hpp"
#include "notation.hpp"
#include "parse.hpp"
#include "pbn.hpp"

namespace bridge {
namespace {

using cardjudge::refuses;

TEST(Points, CountHonoursAndShortSuits) {
  EXPECT_EQ(hand_points({2, 3, 4, 5, 15, 16, 17, 28, 29, 30, 41, 42, 43}), 0);
  EXPECT_EQ(hand_points({1, 11, 12, 13, 14, 25, 26, 27, 38, 39, 40, 51, 52}), 37);
  EXPECT_EQ(hand_points({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}), 10 + 9);
  EXPECT_EQ(hand_points({2, 15, 16, 28, 29, 30, 31, 32, 41, 42, 43, 44, 45}), 2 + 1);
}

TEST(TopCoder, OneObjectScoresTwoHands) {
  BridgePts scorer;
  EXPECT_EQ(scorer.pointValue({25, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26}), 19);
  EXPECT_EQ(scorer.pointValue({2, 3, 4, 15, 18, 28, 29, 30, 41, 42, 43, 16, 17}), 0);
}

TEST(ParseHand, NamesTheFault) {
  EXPECT_TRUE(refuses(parse_hand, "1 2 3", "has 3 cards"));
  EXPECT_TRUE(refuses(parse_hand, "1 2 3 4 5 6 7 8 9 10 11 12 13 14", "has 14 cards"));
  EXPECT_TRUE(refuses(parse_hand, "1 2 3 4 5 6 7 8 9 10 11 12 53", "'53' is not a card"));
  EXPECT_TRUE(refuses(parse_hand, "0 2 3 4 5 6 7 8 9 10 11 12 13", "'0' is not a card"));
  EXPECT_TRUE(refuses(parse_hand, "1 2 3 4 5 6 7 8 9 10 11 12 07", "card 7 is repeated"));
}

TEST(ParseHand, AgreesWithItsFastTwinOnMutations) {
  cardjudge::check_twin_parsers<Hand>("25 14 5 16 1 18 19 52 21 9 23 41 26", read_strict_hand,
                                      parse_hand, std::equal_to<>());
}

TEST(Pbn, CopesWithMutations) {
  const std::string line =
      R"({a} [Site "\""] [Deal "W:KQT2.AT.J6542.85 - A8654.KQ5.T.QJT6 -"] ; b)";
  cardjudge::for_each_mutation(line, [](std::string_view mutant) {
    PbnScanner scanner;
    scanner.take(mutant, parse_deal);
    scanner.finish();
  });
}

}  // namespace
}  // namespace bridge

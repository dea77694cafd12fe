#include "../odds.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "../../common/testing.hpp"
#include "answer.hpp"
#include "parse.hpp"

namespace odds {
namespace {

using cardjudge::refuses;

// A one-deck query in which all the cards but those in `shown` and `unseen` have been seen.
std::string with_only(const std::string& query, const Counts& shown, const Counts& unseen) {
  std::string text = query + " seen";
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    for (int count = full_shoe(1)[kind] - shown[kind] - unseen[kind]; count > 0; --count) {
      text.append(" ").append(cardjudge::rank_name(points_of(kind)));
    }
  }
  return text;
}

TEST(Odds, OfTheGame) {
  Analyser analyser;
  EXPECT_NEAR(analyser.game_odds(full_shoe(1)), -0.016624013703, 1e-12);
  EXPECT_NEAR(analyser.game_odds(full_shoe(2)), -0.018814008633, 1e-12);
  EXPECT_NEAR(analyser.game_odds(full_shoe(6)), -0.020185486280, 1e-12);
  EXPECT_NEAR(analyser.game_odds(full_shoe(8)), -0.020355086455, 1e-12);
}

TEST(Dealer, BothPathsAgreeOnRandomShoes) {
  std::mt19937 random(1);
  for (std::size_t up = 0; up < kKinds; ++up) {
    std::array<Counts, kLanes> shoes{};
    for (Counts& shoe : shoes) {
      std::generate(shoe.begin(), shoe.end(), [&] { return static_cast<int>(random() % 20); });
    }
    Dealer dealer(up, all_draws(HandValue{}));
    const TotalChances portable = dealer.chances_portable(shoes, 0);
    const std::size_t lowest = up % kTotals;
    const TotalChances fast = dealer.chances(shoes, lowest);
    for (std::size_t total = lowest; total < kTotals; ++total) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        EXPECT_NEAR(fast[total][lane], portable[total][lane], 1e-14);
      }
    }
  }
}

TEST(Answer, HasNoNegativeZeroAndStandsOnATie) {
  EXPECT_EQ(decimal(-1e-16), "0.000000000000");
  EXPECT_FALSE((Choice{0.5, 0.5 + 1e-13}.hit_is_better()));
}

TEST(ParseQuery, NamesTheFault) {
  const auto parse = QueryParser::parse;
  for (const char* text : {"odds 6", "game", "game 6 A", "dealer 6", "dealer 6 A 2", "hand 6 A 2",
                           "game 6 seen", "dealer 6 seen 2"}) {
    EXPECT_TRUE(refuses(parse, text, "is not a query")) << text;
  }
  EXPECT_TRUE(refuses(parse, "game 9", "from 1 to 8"));
  EXPECT_TRUE(refuses(parse, "hand 1 5 5 5 seen 5 5", "more cards of rank 5"));
  EXPECT_TRUE(refuses(parse, "hand 1 A A A seen Т Т", "Latin T is a ten"));
  EXPECT_TRUE(refuses(parse, "hand 6 2 A K", "a hand of 21 has no choice"));
  EXPECT_TRUE(refuses(parse, "hand 6 2 K K 5", "a hand of 25 has no choice"));
  const Counts six_tens = {0, 0, 0, 0, 0, 0, 0, 0, 0, 6};
  EXPECT_TRUE(refuses(parse, with_only("hand 1 A 2 3", {1, 1, 1}, six_tens), "certain"));
  EXPECT_NO_THROW(parse(with_only("dealer 1 A", {1}, six_tens)));
  EXPECT_TRUE(refuses(parse, with_only("game 1", {}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 5}), "59 points"));
}

TEST(ParseQuery, CopesWithMutations) {
  cardjudge::for_each_mutation("hand 1 A {5, 9} seen K \"2\"", [](std::string_view mutant) {
    std::string storage;
    const Query query = QueryParser::parse(cardjudge::clean_line(mutant, storage));
    EXPECT_GE(*std::min_element(query.unseen.begin(), query.unseen.end()), 0);
  });
}

}  // namespace
}  // namespace odds

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "../../common/testing.hpp"
#include "../table.hpp"
#include "conversation.hpp"
#include "sampling.hpp"
#include "search.hpp"

namespace stocks {
namespace {

using cardjudge::refuses;

TEST(Deck, HasTheBoardGamesCards) {
  std::map<std::string, int> copies;
  for (const Hand& pile : Piles().cards) {
    for (const HeldCard& card : pile) {
      ++copies[card.name()];
    }
  }
  EXPECT_EQ(copies.size(), 20U);
  for (const char* name : {"100_B_10_3", "2x_B_1/2_?", "1/2_B_2x_?"}) {
    EXPECT_EQ(copies[name], 3) << name;
  }
  EXPECT_EQ(copies["60_D_30_?"], 4);
  EXPECT_EQ(copies["40_?_50_A"], 4);
}

TEST(Deal, GivesEachPlayerItsShareOfOneDeck) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Piles piles;
    for (const Hand& hand : deal(seed)) {
      piles.owed = kDealtFromPile;
      EXPECT_EQ(hand.size(), 10U);
      for (const HeldCard& card : hand) {
        EXPECT_TRUE(piles.take(card));
      }
    }
  }
}

TEST(Parse, ASpellingNamesTheCardThatWasUsed) {
  for (const HeldCard& card : every_kind_of_card()) {
    EXPECT_EQ(parse_held_card(card.name()), card);
    for (std::size_t choice = 0; choice < kCompanies; ++choice) {
      if (!card.allows(choice)) continue;
      const std::string line = move_line({card, choice, {{1, 0, 0, -2}, card.with(choice), {}}});
      EXPECT_EQ(parse_play(line).held, card);
      EXPECT_EQ(move_line(parse_play(line)), line);
    }
  }
  EXPECT_TRUE(refuses(parse_play, "(0,0,0,0)(30_B_60_A)(0,0,0,0)", "spelled as in the hand"));
}

TEST(Greedy, GoesAllInButNotOnItsLastTurn) {
  const Hand hand = {{Face::kSixty, 0}, {Face::kHundred, 2}};
  Game game(kDefaultTurns);
  EXPECT_EQ(move_line(greedy_play(game, hand)), "(0,0,3,0)(100_C_10_3)(0,0,0,0)");
  game.play(greedy_play(game, hand).move);
  // Lowering C by 30 costs the rival 90, and 60 on three shares of A gains 180.
  EXPECT_EQ(move_line(greedy_play(game, {hand[0]})), "(3,0,0,0)(60_A_30_C)(0,0,0,0)");
  while (game.turn() < kDefaultTurns) {
    game.play({{}, {CardKind::kSixty, 0, 1}, {}});
  }
  EXPECT_EQ(move_line(greedy_play(game, {{Face::kHundred, 3}})), "(0,0,-3,0)(100_D_10_3)(0,0,0,0)");
}

TEST(Heuristic, AlwaysMovesLegally) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Table table(seed);
    for (std::size_t move = 0; move < 20; ++move) {
      ASSERT_EQ(table.game.mover(), move % 2);  // An illegal move would not have passed the turn.
      Heuristic(move % 2 == seed % 2 ? kBoldStyle : kCarefulStyle)
          .move(table.game, table.hands[move % 2]);
    }
    ASSERT_TRUE(table.game.finished());
  }
}

TEST(Search, PlaysLegallyAndRepeatsItself) {
  Table table(7);
  std::array<Seat, 2> seats = {Seat(0, table.hands[0]), Seat(1, table.hands[1])};
  while (!table.game.finished()) {
    const auto strategy = table.game.mover() == 0 ? search_play : sampling_play;
    const std::string line = move_line(strategy(seats[table.game.mover()]));
    EXPECT_EQ(move_line(strategy(seats[table.game.mover()])), line);
    const Play play = table.read(line);
    ASSERT_NO_THROW(table.make(play));
    seats[0].see(play);
    seats[1].see(play);
  }
}

}  // namespace
}  // namespace stocks

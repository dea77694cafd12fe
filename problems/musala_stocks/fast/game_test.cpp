#include "../game.hpp"

#include <gtest/gtest.h>

#include <initializer_list>
#include <tuple>

#include "../../common/testing.hpp"
#include "parse.hpp"

namespace stocks {
namespace {

using cardjudge::refuses;

Game game_after(std::initializer_list<const char*> moves, int turns = kDefaultTurns) {
  Game game(turns);
  for (const char* move : moves) {
    EXPECT_FALSE(game.play(parse_move(move))) << move;
  }
  return game;
}

std::string_view verdict(Game game, const char* move) {
  const auto fault = game.play(parse_move(move));
  return fault ? reason_word(fault->reason) : "legal";
}

bool same_move(const Move& left, const Move& right) {
  const auto fields = [](const Move& move) {
    return std::tie(move.first_trade, move.card.kind, move.card.rising, move.card.falling,
                    move.second_trade);
  };
  return fields(left) == fields(right);
}

TEST(Game, PaysTheExcessToBothPlayers) {
  const Game game = game_after({"(2,0,0,0)(60_A_30_B)(0,0,0,0)", "(1,0,0,0)(2x_A_1/2_B)(0,0,0,0)"});
  EXPECT_EQ(game.prices(), (PerCompany{250, 30, 100, 100}));
  EXPECT_EQ(game.player(0).cash, 100 + 2 * 70);
  EXPECT_EQ(game.player(1).cash, 140 + 70);
}

TEST(Game, APayoutCoversPartOfAPenaltyAndTheRestIsReturned) {
  const Game game = game_after({"(1,2,0,0)(100_A_10_3)(0,0,0,0)", "(0,0,0,0)(40_A_50_B)(0,0,0,0)",
                                "(0,0,0,0)(40_A_50_B)(0,0,0,0)"});
  EXPECT_EQ(game.player(0).shares, (PerCompany{1, 1, 0, 0}));
  EXPECT_EQ(game.player(0).cash, 30 - 20);
  EXPECT_EQ(game.worth(0), 10 + 250 + 10);
}

TEST(Game, TheFirstFaultIsTheVerdict) {
  EXPECT_EQ(verdict(Game(1), "(41,0,0,-1)(60_A_30_B)(0,0,0,0)"), "no-shares");
  EXPECT_EQ(verdict(Game(1), "(4,0,0,41)(60_A_30_B)(0,0,0,0)"), "bank-empty");
  EXPECT_EQ(verdict(Game(1), "(4,0,0,0)(60_A_30_B)(0,0,0,0)"), "no-cash");
  EXPECT_EQ(verdict(Game(1), "(1,0,0,0)(60_A_30_B)(0,-1,0,0)"), "last-move");
  EXPECT_EQ(verdict(Game(2), "(1,0,0,0)(60_A_30_B)(-1,0,0,-1)"), "no-shares");
  EXPECT_EQ(verdict(Game(2), "(0,0,0,1)(60_A_30_B)(41,0,0,-1)"), "resale");
  EXPECT_EQ(verdict(Game(1), "(0,1,0,0)(60_A_30_B)(1,0,0,0)"), "legal");
  const char* const idle = "(0,0,0,0)(60_A_30_B)(0,0,0,0)";
  EXPECT_EQ(verdict(game_after({idle, idle}, 1), "(-1,0,0,0)(60_A_30_B)(0,0,0,0)"), "game-over");
}

TEST(ParseMove, TakesEverySpelling) {
  const Move strict = parse_move("(2,0,-1,0)(2x_B_1/2_C)(0,0,0,10)");
  for (const char* text : {"( +2 , 00, −1 ,0 ) ( 1/2_с_2Х_в ) (0;0;0;010)",
                           "\"(2 0 -1 -0)(02X_b_1/2_c)(0,0,0,10,)\",,"}) {
    EXPECT_TRUE(same_move(parse_move(text), strict)) << text;
  }
}

TEST(ParseMove, NamesTheFault) {
  EXPECT_TRUE(refuses(parse_move, "(0,0,0)(60_A_30_B)(0,0,0,0)", "has 3 numbers"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,1000001)(60_A_30_B)(0,0,0,0)", "'1000001'"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,-+1)(60_A_30_B)(0,0,0,0)", "'-+1'"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,0)(60_A_30_A)(0,0,0,0)", "one company twice"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,0)(60_A_50_B)(0,0,0,0)", "not a card"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,0)(100_E_10_3)(0,0,0,0)", "not a card"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,0)(60_A_30_B)", "not a move"));
  EXPECT_TRUE(refuses(parse_move, "(0,0,0,0)(60_A_30_B)(0,0,0,0)x", "not a move"));
  for (const char* line : {"game 0", "game 1001", "game 1.5", "game 1 2", "game -1"}) {
    EXPECT_TRUE(refuses(parse_game_line, line, "from 1 to 1000")) << line;
  }
}

TEST(ParseMove, AgreesWithItsFastTwinOnMutations) {
  for (const char* line :
       {"(2,0,-11,0)(100_A_10_3)(0,-5,0,10)", "(0,0,1,0)(1/2_B_2x_A)(0,0,0,0)"}) {
    cardjudge::check_twin_parsers<Move>(line, read_strict_move, parse_move, same_move);
  }
}

}  // namespace
}  // namespace stocks

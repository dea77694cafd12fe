// The Musala Stock Game: referees the games on standard input.
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "../common/program.hpp"
#include "../common/record_loop.hpp"
#include "fast/explain.hpp"
#include "fast/parse.hpp"
#include "game.hpp"

namespace {

using namespace cardjudge;
using namespace stocks;

constexpr const char* kHelp = R"(Usage: musala_stocks < MOVES

Referees a stock game of two players and four companies, A to D.

Input:  one move a line: (TRADE)(CARD)(TRADE). A trade is four numbers of shares, for A to D;
        positive buys and negative sells. The cards are 100_X_10_3, 2x_X_1/2_Y, 60_X_30_Y and
        40_X_50_Y. 'game' or 'game TURNS' (1 to 1000, 10 by default) starts a new game.
Output: the prices and the mover's cash after each move, then both players' holdings and the
        result; or 'illegal turn T player P REASON'.

Example:
  $ echo '(2,0,0,0)(100_A_10_3)(0,0,0,0)' | musala_stocks
  turn 1 player 1 prices 200 90 90 90 cash 100
  player 1 shares 2 0 0 0 cash 100 worth 500
  player 2 shares 0 0 0 0 cash 300 worth 300
  unfinished
)";

class Referee {
 public:
  explicit Referee(Program& program) : program_(program), output_(program.output) {}

  void start_game(int turns) {
    close_game();
    game_.emplace(turns);
    forfeited_ = false;
  }

  void close_game() {
    if (game_ && !forfeited_ && !game_->finished()) print_standings();
  }

  void play(const Move& move) {
    if (!game_) start_game(kDefaultTurns);
    if (forfeited_) return;
    const int turn = game_->turn();
    const std::size_t mover = game_->mover();
    if (const std::optional<Fault> fault = game_->play(move)) {
      output_ << "illegal turn " << turn << " player " << mover + 1 << ' '
              << reason_word(fault->reason) << '\n';
      program_.remark("illegal move: " + explain(*fault));
      forfeited_ = true;
      return;
    }
    output_ << "turn " << turn << " player " << mover + 1 << " prices";
    print_each(game_->prices());
    output_ << " cash " << game_->player(mover).cash << '\n';
    if (game_->finished()) print_standings();
  }

 private:
  void print_each(const PerCompany& numbers) {
    for (const int number : numbers) {
      output_ << ' ' << number;
    }
  }

  void print_standings() {
    for (std::size_t index = 0; index < 2; ++index) {
      const Player& player = game_->player(index);
      output_ << "player " << index + 1 << " shares";
      print_each(player.shares);
      output_ << " cash " << player.cash << " worth " << game_->worth(index) << '\n';
    }
    output_ << game_->standing() << '\n';
  }

  Program& program_;
  Output& output_;
  std::optional<Game> game_;
  bool forfeited_ = false;
};

void solve(Program& program) {
  Referee referee(program);
  Move move;
  RecordLoop loop(program.input);
  loop.run(
      [&](std::string_view line) {
        if (!read_strict_move(line, move)) return false;
        referee.play(move);
        return true;
      },
      [&](std::string_view record) {
        if (const auto turns = parse_game_line(record)) return referee.start_game(*turns);
        referee.play(parse_move(record));
      });
  referee.close_game();
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"musala_stocks", kHelp}, argc, argv, solve);
}

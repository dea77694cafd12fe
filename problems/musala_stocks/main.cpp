// The Musala Stock Game: referees the games on standard input.
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "../common/program.hpp"
#include "game.hpp"
#include "parse.hpp"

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

std::string explain(const Fault& fault) {
  const std::string company(1, static_cast<char>('A' + fault.company));
  const std::string wanted = std::to_string(fault.wanted);
  const std::string limit = std::to_string(fault.limit);
  switch (fault.reason) {
    case Reason::kGameOver:
      return "both players have had all their turns";
    case Reason::kNoShares:
      return "the player sells " + wanted + " of " + company + " but holds " + limit;
    case Reason::kResale:
      return "the player sells " + wanted + " of " + company + " but may sell " + limit +
             ", since shares bought before the card must be kept";
    case Reason::kBankEmpty:
      return "the player buys " + wanted + " of " + company + " but the bank holds " + limit;
    case Reason::kNoCash:
      return "the trade costs " + wanted + " but the player has " + limit;
    case Reason::kLastMove:
      break;
  }
  return "on the last turn a player may not buy " + company + " and then move it up";
}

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
    const Money lead = game_->worth(0) - game_->worth(1);
    if (!game_->finished()) {
      output_ << "unfinished\n";
    } else if (lead == 0) {
      output_ << "draw\n";
    } else {
      output_ << (lead > 0 ? "winner 1\n" : "winner 2\n");
    }
  }

  Program& program_;
  Output& output_;
  std::optional<Game> game_;
  bool forfeited_ = false;
};

void solve(Program& program) {
  Referee referee(program);
  Move move;
  for (std::string_view line; program.input.next(line);) {
    if (!read_plain_move(line, move)) {
      const std::string_view record = program.input.record_on(line);
      if (record.empty()) continue;
      if (const std::optional<int> turns = parse_game_line(record)) {
        referee.start_game(*turns);
        continue;
      }
      move = parse_move(record);
    }
    referee.play(move);
  }
  referee.close_game();
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"musala_stocks", kHelp}, argc, argv, solve);
}

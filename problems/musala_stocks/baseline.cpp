// The same rules behind scanf and printf, for the plain form only and with no checks of it.
// scripts/bench.py measures our input and output against this.
#include <cstdio>
#include <optional>
#include <string_view>

#include "game.hpp"
#include "parse.hpp"

namespace {

using namespace stocks;

void print_standings(const Game& game) {
  for (std::size_t index = 0; index < 2; ++index) {
    const auto& [shares, cash] = game.player(index);
    std::printf("player %d shares %d %d %d %d cash %lld worth %lld\n", static_cast<int>(index + 1),
                shares[0], shares[1], shares[2], shares[3], static_cast<long long>(cash),
                static_cast<long long>(game.worth(index)));
  }
  const Money lead = game.worth(0) - game.worth(1);
  const char* const result = lead == 0 ? "draw" : lead > 0 ? "winner 1" : "winner 2";
  std::printf("%s\n", game.finished() ? result : "unfinished");
}

bool scan_move(Move& move) {
  int* const first = move.first_trade.data();
  int* const second = move.second_trade.data();
  char card[16];
  if (std::scanf(" (%d,%d,%d,%d)(%15[^)])(%d,%d,%d,%d)", first, first + 1, first + 2, first + 3,
                 card, second, second + 1, second + 2, second + 3) != 9) {
    return false;
  }
  std::string_view text = card;
  return take_plain_card(text, move.card);
}

// Returns whether the move was legal.
bool play(Game& game, const Move& move) {
  const int turn = game.turn();
  const std::size_t mover = game.mover();
  const int player = static_cast<int>(mover + 1);
  if (const auto fault = game.play(move)) {
    std::printf("illegal turn %d player %d %s\n", turn, player, reason_word(fault->reason).data());
    return false;
  }
  const PerCompany& prices = game.prices();
  std::printf("turn %d player %d prices %d %d %d %d cash %lld\n", turn, player, prices[0],
              prices[1], prices[2], prices[3], static_cast<long long>(game.player(mover).cash));
  if (game.finished()) print_standings(game);
  return true;
}

}  // namespace

int main() {
  std::optional<Game> game;
  bool legal = true;
  while (true) {
    for (Move move; scan_move(move);) {
      if (!game) game.emplace(kDefaultTurns);
      legal = legal && play(*game, move);
    }
    if (game && legal && !game->finished()) print_standings(*game);
    int turns = kDefaultTurns;
    char word[8];
    if (std::scanf("%7s%d", word, &turns) < 1) return 0;
    game.emplace(turns);
    legal = true;
  }
}

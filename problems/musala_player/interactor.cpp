// Plays the greedy player against a solution, with testlib's arguments and exit codes. The test is
// `SEED DEALS`, and each deal is played from both seats.
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

#include "fast/greedy.hpp"
#include "fast/protocol.hpp"
#include "table.hpp"

namespace {

using namespace stocks;

constexpr int kPercentToWin = 70;
constexpr int kAccepted = 0, kWrongAnswer = 1, kBrokenTest = 3;

std::string next_line() {
  std::string line;
  for (char byte = 0; std::cin.get(byte) && byte != '\n';) {
    if (line.size() == 1000) throw cardjudge::InputError("the line is too long for a move");
    line += byte;
  }
  if (line.empty() && !std::cin) throw cardjudge::InputError("the output ended before the move");
  return line;
}

void play_game(Table& table, std::size_t seat) {
  std::cout << "game " << seat + 1 << '\n' << hand_line(table.hands[seat]) << '\n';
  while (!table.game.finished()) {
    if (table.game.mover() == seat) {
      std::cout << turn_line(table.game) << std::endl;
      table.make(table.read(next_line()));
    } else {
      const Play play = greedy_play(table.game, table.hands[1 - seat]);
      table.make(play);
      std::cout << "rival " << move_line(play) << '\n';
    }
  }
  std::cout << result_line(table.game, seat) << std::endl;
}

}  // namespace

int main(int argc, char** argv) {
  std::uint64_t seed = 0;
  int deals = 0;
  if (argc < 2 || !(std::ifstream(argv[1]) >> seed >> deals) || deals < 1) {
    std::cerr << "FAIL expected a test of SEED DEALS\n";
    return kBrokenTest;
  }
  int wins = 0;
  for (int game = 0; game < 2 * deals; ++game) {
    const auto seat = static_cast<std::size_t>(game % 2);
    Table table(seed + static_cast<std::uint64_t>(game / 2));
    try {
      play_game(table, seat);
    } catch (const cardjudge::InputError& error) {
      std::cerr << "wrong answer game " << game + 1 << ", turn " << table.game.turn() << ": "
                << error.what() << '\n';
      return kWrongAnswer;
    }
    wins += lead_of(table.game, seat) > 0 ? 1 : 0;
  }
  const bool enough = 100 * wins >= kPercentToWin * 2 * deals;
  std::cerr << (enough ? "ok" : "wrong answer") << " won " << wins << " of " << 2 * deals
            << " games, where " << kPercentToWin << "% are needed\n";
  return enough ? kAccepted : kWrongAnswer;
}

// Referees one game of `cardjudge match`, which carries its lines to and from the players:
//
//   to SEAT LINE      a line for that player
//   ask SEAT          that player's move is now read from standard input
//   move MOVE         a move that was made or tried, for the record
//   lost SEAT CAUSE   the end, by a fault; or else
//   worth W1 W2
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <string>

#include "fast/protocol.hpp"
#include "table.hpp"

int main(int argc, char** argv) {
  using namespace stocks;
  if (argc != 2) return 2;
  Table table(std::strtoull(argv[1], nullptr, 10));
  const auto tell = [](std::size_t seat, const std::string& line) {
    std::cout << "to " << seat + 1 << ' ' << line << '\n';
  };
  for (std::size_t seat = 0; seat < 2; ++seat) {
    tell(seat, "game " + std::to_string(seat + 1));
    tell(seat, hand_line(table.hands[seat]));
  }
  while (!table.game.finished()) {
    const std::size_t seat = table.game.mover();
    tell(seat, turn_line(table.game));
    std::cout << "ask " << seat + 1 << std::endl;
    std::string line;
    if (!std::getline(std::cin, line)) return 0;
    try {
      const Play play = table.read(line);
      std::cout << "move " << move_line(play) << '\n';
      table.make(play);
      tell(1 - seat, "rival " + move_line(play));
    } catch (const cardjudge::InputError& error) {
      std::cout << "lost " << seat + 1 << ' ' << error.what() << '\n';
      return 0;
    }
  }
  for (std::size_t seat = 0; seat < 2; ++seat) {
    tell(seat, result_line(table.game, seat));
  }
  std::cout << "worth " << table.game.worth(0) << ' ' << table.game.worth(1) << '\n';
}

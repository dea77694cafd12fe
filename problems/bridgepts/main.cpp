// Bridge Points: prints the point count of each hand.
#include <string_view>

#include "../common/program.hpp"
#include "../common/record_loop.hpp"
#include "parse.hpp"
#include "points.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: bridgepts < HANDS

Prints the point count of each bridge hand.

Input:  one hand a line, 13 different cards from 1 to 52. Clubs are 1-13, diamonds 14-26,
        hearts 27-39 and spades 40-52, each in the order ace, 2 to 10, jack, queen, king.
Output: one score a line. Ace 4, king 3, queen 2, jack 1; a suit of two cards adds 1,
        of one card 2, of none 3.

Example:
  $ echo 25 14 15 16 17 18 19 20 21 22 23 24 26 | bridgepts
  19
)";

void solve(Program& program) {
  const auto score = [&](const bridge::Hand& hand) {
    program.output << bridge::hand_points(hand) << '\n';
    return true;
  };
  bridge::Hand hand{};
  RecordLoop loop(program.input);
  loop.run(
      [&](std::string_view line) { return bridge::read_plain_hand(line, hand) && score(hand); },
      [&](std::string_view record) { score(bridge::parse_hand(record)); }, "hand");
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"bridgepts", kHelp}, argc, argv, solve);
}

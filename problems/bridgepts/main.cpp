// Bridge Points: prints the point count of each hand.
#include <cstddef>
#include <string_view>

#include "../common/program.hpp"
#include "../common/record_loop.hpp"
#include "fast/notation.hpp"
#include "fast/parse.hpp"
#include "fast/pbn.hpp"
#include "points.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: bridgepts [--pbn] < HANDS

Prints the point count of each bridge hand.

Input:  one hand a line, 13 different cards from 1 to 52. Clubs are 1-13, diamonds 14-26,
        hearts 27-39 and spades 40-52, each in the order ace, 2 to 10, jack, queen, king.
        Or the ranks of spades, hearts, diamonds and clubs, as in AKQ2.T98..765432:
        Latin letters in any case and order, T or 10, and nothing or - for a void.
        A first line that is the heading 'hand' is skipped.
Output: one score a line. Ace 4, king 3, queen 2, jack 1; a suit of two cards adds 1,
        of one card 2, of none 3.

  --pbn  read a Portable Bridge Notation file, in Latin-1 or UTF-8. Each game's
         Deal tag gives a line: the scores of North, East, South and West, whichever
         seat the tag starts from, with - for a hand that is not given. A deal of ""
         or "?" gives four. Empty lines divide games, and a second Deal in one game
         is ignored, as are comments, lines that start with % and all other tags.

Errors: a hand of other than 13 cards (so also an end position), a card that is out
        of range or occurs twice, a broken tag, a comment that never ends, and a PBN
        file with text but no deal.

Example:
  $ echo 25 14 15 16 17 18 19 20 21 22 23 24 26 | bridgepts
  19
)";

bridge::Hand parse_any_hand(std::string_view record) {
  const bool starts_tag = record.front() == '[' && record.find(" \"") != std::string_view::npos &&
                          record[1] >= 'A' && record[1] <= 'Z';
  if (starts_tag || record.front() == '%') {
    throw InputError("this looks like Portable Bridge Notation; expected a hand, or give --pbn");
  }
  if (!bridge::looks_like_dotted_hand(record)) return bridge::parse_hand(record);
  bridge::CardSet dealt;
  return bridge::parse_dotted_hand(only_item(record, "one hand a line"), dealt);
}

void score_hands(Program& program) {
  const auto print_score = [&](const bridge::Hand& hand) {
    program.output << bridge::hand_points(hand) << '\n';
  };
  bridge::Hand hand{};
  RecordLoop loop(program.input);
  loop.run(
      [&](std::string_view line) {
        if (!bridge::read_strict_hand(line, hand)) return false;
        print_score(hand);
        return true;
      },
      [&](std::string_view record) { print_score(parse_any_hand(record)); }, "hand");
}

void print_scores(Output& output, const bridge::Deal& deal) {
  for (std::size_t seat = 0; seat < deal.size(); ++seat) {
    if (deal[seat]) {
      output << bridge::hand_points(*deal[seat]);
    } else {
      output << '-';
    }
    output << (seat + 1 < deal.size() ? ' ' : '\n');
  }
}

void score_deals(Program& program) {
  bridge::PbnScanner scanner;
  for (std::string_view line; program.input.next(line);) {
    scanner.take(line, [&](std::string_view value) {
      print_scores(program.output, bridge::parse_deal(value));
    });
  }
  scanner.finish();
}

void solve(Program& program) {
  if (program.option("--pbn")) {
    score_deals(program);
  } else {
    score_hands(program);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"bridgepts", kHelp, {"--pbn"}}, argc, argv, solve);
}

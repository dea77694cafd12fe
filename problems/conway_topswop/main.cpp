// Conway's Topswops: prints how many reversals each deck takes.
#include <algorithm>
#include <string_view>

#include "../common/program.hpp"
#include "../common/record_loop.hpp"
#include "fast/parse.hpp"
#include "fast/small_deck.hpp"
#include "topswops.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: conway_topswop [--trace] < DECKS

Plays Topswops: while the top card k is not 1, reverse the top k cards.

Input:  one deck a line, top card first: each of 1 to n once, with n up to 1000.
        A, T, J, Q and K may stand for 1, 10, 11, 12 and 13.
Output: the number of reversals, one a line.

  --trace  also print the deck before the first reversal and after each

Example:
  $ echo 3 1 4 5 2 | conway_topswop
  7
)";

long long play_with_trace(topswops::TypedDeck deck, Output& output) {
  const auto print_deck = [&] { output.write_row(deck.spellings); };
  print_deck();
  return topswops::play(deck.cards, [&](int size) {
    std::reverse(deck.spellings.begin(), deck.spellings.begin() + size);
    print_deck();
  });
}

void solve(Program& program) {
  const bool trace = program.option("--trace").has_value();
  topswops::SmallDeck small_deck{};
  RecordLoop loop(program.input);
  loop.run(
      [&](std::string_view line) {
        if (trace || !topswops::read_strict_deck(line, small_deck)) return false;
        program.output << topswops::count_small_reversals(small_deck) << '\n';
        return true;
      },
      [&](std::string_view record) {
        const topswops::TypedDeck deck = topswops::parse_deck(record);
        const long long reversals =
            trace ? play_with_trace(deck, program.output) : topswops::count_reversals(deck.cards);
        program.output << reversals << '\n';
      });
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"conway_topswop", kHelp, {"--trace"}}, argc, argv, solve);
}

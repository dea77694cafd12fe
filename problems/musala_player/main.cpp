// The Musala stock game's player: it follows the protocol, or plays a person at a terminal.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <random>
#include <string>
#include <string_view>

#include "../common/program.hpp"
#include "fast/conversation.hpp"
#include "fast/sampling.hpp"
#include "fast/search.hpp"
#include "fast/terminal_game.hpp"

namespace {

using namespace cardjudge;
using namespace stocks;

constexpr const char* kHelp = R"(Usage: musala_player [--strategy NAME] [--seed N] [--seat 1|2]

Plays the stock game of musala_stocks with dealt cards. In a terminal it plays against you.

Input:  'game SEAT', 'hand CARD...', and then 'rival MOVE' and 'turn ...' lines up to 'result W W'.
Output: one move for each 'turn' line.

  --strategy NAME  search (the default), sampling or greedy
  --seed N         in a terminal: the deal, which is random otherwise
  --seat 1|2       in a terminal: yours; seat 1 moves first
)";

Conversation::Strategy strategy_of(const Program& program) {
  const std::string name = program.option("--strategy").value_or("search");
  if (name == "search") return search_play;
  if (name == "sampling") return sampling_play;
  if (name == "greedy") return [](const Seat& seat) { return greedy_play(seat.game, seat.hand); };
  throw UsageError("--strategy is " + quote(name) + "; expected search, sampling or greedy");
}

void follow_protocol(Program& program) {
  if (program.option("--seed") || program.option("--seat")) {
    throw UsageError("--seed and --seat are for a game in a terminal");
  }
  Conversation conversation(strategy_of(program));
  for (std::string_view record; program.input.next_record(record);) {
    if (const auto move = conversation.take(record)) program.output << *move << '\n';
  }
}

void play_with_person(Program& program) {
  const Conversation::Strategy strategy = strategy_of(program);
  const std::string given =
      program.option("--seed").value_or(std::to_string(std::random_device()() % 1000000));
  const auto seed =
      parse_number<std::uint64_t>(given, 0, std::numeric_limits<std::uint64_t>::max(), "a seed");
  const auto seat =
      parse_number<std::size_t>(program.option("--seat").value_or("1"), 1, 2, "a seat");
  program.output << "The stock game. To get this deal again, give --seed " << seed << ".\n"
                 << TerminalGame::kCommands;
  TerminalGame game(program.output, deal(seed), seat - 1, strategy);
  while (!game.finished()) {
    game.show_prompt();
    std::string_view line;
    if (!program.input.next(line)) break;
    try {
      const std::string_view record = program.input.typed_record_on(line);
      if (is_keyword(record, "quit")) return;
      if (is_keyword(record, "help") || record == "?") {
        program.output << TerminalGame::kCommands;
      } else {
        game.obey(record);
      }
    } catch (const InputError& mistake) {
      program.output << "Sorry, " << mistake.what() << ".\n";
    }
  }
  if (!game.finished()) program.output << '\n';
}

void solve(Program& program) {
  if (is_terminal(stdin) && is_terminal(stdout)) {
    play_with_person(program);
  } else {
    follow_protocol(program);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"musala_player", kHelp, {}, {"--strategy", "--seed", "--seat"}}, argc, argv,
                     solve);
}

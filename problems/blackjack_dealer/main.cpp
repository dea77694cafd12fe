// Blackjack Dealer: replays commands from a file, or plays with a person at a terminal.
#include <cstdio>
#include <string>
#include <string_view>

#include "../common/program.hpp"
#include "../common/record_loop.hpp"
#include "fast/hint.hpp"
#include "fast/parse.hpp"
#include "fast/plain_view.hpp"
#include "fast/table.hpp"
#include "fast/terminal_view.hpp"

namespace {

using namespace cardjudge;
using namespace blackjack;

constexpr const char* kHelp = R"(Usage: blackjack_dealer [< COMMANDS]

Deals six-deck blackjack, without doubling, splitting or insurance.

Input:  one command a line.
  bet N          play a round for 5, 10, 15, 20 or 25
  hit, h         take a card
  stand, s       take no more
  cash N         set the bankroll, which starts at 100
  seed N         take a fresh shoe, shuffled from N
  shoe RANK...   deal exactly these cards (A, 2 to 10, J, Q, K), top first
  quit           stop
Output: the hands and each round's result.

At a terminal it is a game, with drawn cards and hints. Type 'help' there.

Example:
  $ printf 'shoe 10 9 K 8\nbet 10\nstand\n' | blackjack_dealer
  dealer ? 8
  player 10 K = 20
  dealer 9 8 = 17
  win cash 110.00
)";

Command read_command(Program& program, std::string_view record) {
  Command command = parse_command(record);
  if (command.has_cyrillic_t) program.remark_once(kCyrillicTNote);
  return command;
}

void replay(Program& program) {
  PlainView view(program.output);
  Table table;
  Command command;
  RecordLoop loop(program.input);
  loop.run(
      [&](std::string_view line) {
        if (!read_strict_command(line, command)) return false;
        table.obey(command, view);
        return true;
      },
      [&](std::string_view record) {
        command = read_command(program, record);
        if (command.verb == Verb::kQuit) return loop.stop();
        table.obey(command, view);
      });
  if (table.in_round()) throw InputError("the input ends inside a round; expected hit or stand");
}

// What a person means by a line: `10` and `b 10` are bets, and so is an empty line after a bet.
std::string spelled_out(std::string_view record, const Table& table) {
  if (record.empty()) {
    return table.in_round() || table.last_bet() == 0 ? ""
                                                     : "bet " + std::to_string(table.last_bet());
  }
  if (is_digit(record.front())) return "bet " + std::string(record);
  const bool short_bet = is_keyword(record.substr(0, record.find_first_of(" 0123456789")), "b");
  return short_bet ? "bet " + std::string(trim(record.substr(1))) : std::string(record);
}

void play_with_person(Program& program) {
  TerminalView view(program.output);
  Table table;
  view.show_welcome();
  while (true) {
    view.show_prompt(table);
    std::string_view line;
    if (!program.input.next(line)) {
      program.output << '\n';
      break;
    }
    try {
      const std::string_view typed = program.input.typed_record_on(line);
      if (typed.empty() && !trim(line).empty()) continue;  // A comment is no bet.
      const std::string record = spelled_out(typed, table);
      if (is_keyword(record, "help") || record == "?") {
        view.show_help();
      } else if (is_keyword(record, "hint")) {
        if (!table.in_round()) throw InputError("no round is in play; expected a bet first");
        program.output << hint(table.shoe(), table.round()) << '\n';
      } else if (!record.empty()) {
        const Command command = read_command(program, record);
        if (command.verb == Verb::kQuit) break;
        table.obey(command, view);
      }
    } catch (const EmptyShoe&) {
      table.call_off_round();
      program.output << "The shoe ran out, so the bet is returned. Type 'seed N' for a new one.\n";
    } catch (const InputError& mistake) {
      program.output << "Sorry, " << mistake.what() << ".\n";
    }
  }
  if (table.in_round()) program.output << "The round is called off. ";
  program.output << "You leave with " << money_text(table.cash()) << ".\n";
}

void solve(Program& program) {
  if (is_terminal(stdin) && is_terminal(stdout)) {
    play_with_person(program);
  } else {
    replay(program);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"blackjack_dealer", kHelp}, argc, argv, solve);
}

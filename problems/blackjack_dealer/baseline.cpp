// The same rules behind scanf and printf, for the plain form only and with few checks of it.
// scripts/bench.py measures our input and output against this.
#include <cmath>
#include <cstdio>
#include <cstring>

#include "table.hpp"

namespace {

using namespace blackjack;

// The names are literals, so each ends in a NUL.
const char* name_of(int rank) {
  return cardjudge::rank_name(rank).data();
}

void print_hand(const char* owner, const Hand& hand) {
  std::printf("%s", owner);
  for (const int rank : hand) {
    std::printf(" %s", name_of(rank));
  }
  std::printf(" = %d\n", hand.total());
}

struct PrintfView {
  static void show_seed(unsigned long long seed) { std::printf("seed %llu\n", seed); }
  static void show_shuffle() { std::printf("shuffle\n"); }
  static void show_hit(const Round& round) { print_hand("player", round.player()); }

  static void show_deal(const Round& round) {
    std::printf("dealer ? %s\n", name_of(round.up_card()));
    show_hit(round);
  }

  static void show_result(const Round& round, Cents /*change*/, long long cash) {
    print_hand("dealer", round.dealer());
    std::printf("%s cash %lld.%02lld\n", result_word(round.result()).data(), cash / 100,
                cash % 100);
  }
};

Command scan_command() {
  char word[8];
  if (std::scanf("%7s", word) != 1 || word[0] == 'q') return {Verb::kQuit};
  Command command{word[0] == 'h' ? Verb::kHit : Verb::kStand};
  unsigned long long number = 0;
  double cash = 0;
  if ((word[0] == 'b' || std::strcmp(word, "seed") == 0) && std::scanf("%llu", &number) == 1) {
    command = {word[0] == 'b' ? Verb::kBet : Verb::kSeed, number};
  } else if (word[0] == 'c' && std::scanf("%lf", &cash) == 1) {
    command = {Verb::kCash, static_cast<std::uint64_t>(std::llround(cash * 100))};
  } else if (std::strcmp(word, "shoe") == 0) {
    command.verb = Verb::kShoe;
    while (std::scanf("%*[ ]%7s", word) == 1) {
      command.cards.push_back(static_cast<std::uint8_t>(cardjudge::parse_rank(word)));
    }
  }
  return command;
}

}  // namespace

int main() {
  Table table;
  PrintfView view;
  for (Command command = scan_command(); command.verb != Verb::kQuit; command = scan_command()) {
    table.obey(command, view);
  }
}

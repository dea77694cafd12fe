// Exact Blackjack Odds: answers each query about the game of blackjack_dealer.
#include <string_view>

#include "../common/program.hpp"
#include "fast/answer.hpp"
#include "fast/parse.hpp"
#include "odds.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: blackjack_odds < QUERIES

Works out exact odds for the game of blackjack_dealer, per unit bet and with the best play.

Input:  one query a line, for 1 to 8 decks. Ranks are A, 2 to 10, J, Q and K; UP is the dealer's.
  game DECKS                   the expected gain from a round
  dealer DECKS UP              the chances of 17, 18, 19, 20, 21, a two-card 21 and a bust
  hand DECKS UP RANK RANK...   the gains from standing and from hitting, and the better one
        Any query may end with 'seen RANK...': other cards that have left the shoe.
Output: one line a query, with 12 decimals.

Example:
  $ echo hand 6 10 10 6 | blackjack_odds
  stand -0.540954439019 hit -0.534675562453 best hit
)";

void solve(Program& program) {
  odds::Analyser analyser;
  for (std::string_view record; program.input.next_record(record);) {
    const odds::Query query = odds::QueryParser::parse(record);
    if (query.has_cyrillic_t) program.remark_once(kCyrillicTNote);
    program.output << odds::answer(query, analyser) << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"blackjack_odds", kHelp}, argc, argv, solve);
}

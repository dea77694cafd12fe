// Verdict: WA. A hand's gains include the loss to a two-card 21 that the dealer cannot have.
#include "answers.hpp"

struct Mistaken : odds::Analyser {
  odds::Choice hand_odds(std::size_t up, odds::HandValue hand, const odds::Counts& unseen) {
    const odds::Choice choice = Analyser::hand_odds(up, hand, unseen);
    const double natural = dealer_odds(up, unseen)[odds::kTotals];
    return {choice.stand * (1 - natural) - natural, choice.hit * (1 - natural) - natural};
  }
};

int main() {
  print_answers<Mistaken>();
}

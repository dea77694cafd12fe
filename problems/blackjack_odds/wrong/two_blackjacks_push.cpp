// Verdict: WA. Two-card 21s on both sides push, as in a casino.
#include "answers.hpp"

struct Mistaken : odds::Analyser {
  double game_odds(const odds::Counts& shoe) {
    const double size = odds::size_of(shoe);
    const double aces = shoe[odds::kAceKind];
    const double tens = shoe[odds::kTenKind];
    const double player = 2 * aces * tens / (size * (size - 1));
    const double dealer = 2 * (aces - 1) * (tens - 1) / ((size - 2) * (size - 3));
    return Analyser::game_odds(shoe) - 1.5 * player * dealer;
  }
};

int main() {
  print_answers<Mistaken>();
}

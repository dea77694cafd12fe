// Verdict: WA. The dealer can draw his own up card again.
#include "answers.hpp"

struct Mistaken : odds::Analyser {
  odds::DealerOdds dealer_odds(std::size_t up, odds::Counts unseen) {
    ++unseen[up];
    return Analyser::dealer_odds(up, unseen);
  }
};

int main() {
  print_answers<Mistaken>();
}

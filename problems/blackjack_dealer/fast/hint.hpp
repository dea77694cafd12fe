// Advice for a person at the table, from the exact odds of blackjack_odds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>

#include "../../blackjack_odds/odds.hpp"
#include "../round.hpp"
#include "../shoe.hpp"

namespace blackjack {

// The six decks, less all that has been shown since the shuffle. Each earlier hole card was shown
// when its round ended, so only this round's is still unseen.
inline odds::Counts unseen_cards(const Shoe& shoe, const Round& round) {
  odds::Counts unseen = odds::full_shoe(Shoe::kDecks);
  for (const int rank : shoe.dealt_cards()) {
    --unseen[odds::kind_of(rank)];
  }
  ++unseen[odds::kind_of(round.dealer()[0])];
  return unseen;
}

// Precondition: the round is open, and was dealt from this shoe.
inline std::string hint(const Shoe& shoe, const Round& round) {
  if (shoe.is_listed()) {
    return "No hint: exact odds need a shuffled shoe, and this one was listed card by card.";
  }
  // A round starts with 78 cards or more, which leaves the analyser the points that it needs.
  const odds::Choice choice = odds::Analyser().hand_odds(
      odds::kind_of(round.up_card()), round.player().value(), unseen_cards(shoe, round));
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(),
                "Better to %s. Expected gain for each 1 bet: hit %+.4f, stand %+.4f.",
                choice.hit_is_better() ? "hit" : "stand", choice.hit, choice.stand);
  return text.data();
}

}  // namespace blackjack

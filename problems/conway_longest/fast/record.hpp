// The longest games that a search has found.
#pragma once

#include <vector>

#include "../../conway_topswop/topswops.hpp"

namespace longest {

using topswops::Deck;

// With no decks, `steps` is the least that a game must take to count.
struct Record {
  int steps = 0;
  std::vector<Deck> decks = {};

  void offer(int deck_steps, const Deck& deck) {
    if (deck_steps > steps) *this = {deck_steps};
    if (deck_steps == steps) decks.push_back(deck);
  }
};

}  // namespace longest

// Knuth's forward search: play a deck whose cards get their values only when they first reach the
// top. It visits at most about (n-1)! decks. EDITORIAL.md proves that its cuts lose no longest
// game.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../conway_topswop/topswops.hpp"

namespace longest {

using topswops::Deck;

constexpr int kMostCards = 16;

// Entry m is the most steps that m cards can take.
using Maxima = std::array<int, kMostCards + 1>;

// A game that waits for the value of its top card. Here cards and places count from 0, and a card
// with no value yet is ~p, where p is the place in which it started. Card 0 gets its value last.
struct Position {
  explicit Position(int deck_size) : size(deck_size), unused((1U << size) - 2) {
    for (int place = 0; place < kMostCards; ++place) {
      cards[static_cast<std::size_t>(place)] =
          static_cast<std::int8_t>(place < size ? ~place : place);
    }
  }

  // Calls `visit` with the position that each possible value of the top card leads to.
  template <typename Visit>
  void for_each_next(Visit visit) const {
    const int origin = ~cards[0];
    for (int value = 1; value < size; ++value) {
      if ((unused >> value & 1) == 0 || value == origin) continue;
      Position next = *this;
      next.unused ^= 1U << value;
      next.start[static_cast<std::size_t>(origin)] = next.cards[0] =
          static_cast<std::int8_t>(value);
      for (; next.cards[0] > 0; ++next.steps) {
        std::reverse(next.cards.begin(), next.cards.begin() + next.cards[0] + 1);
      }
      visit(next);
    }
  }

  // The fewest top cards that can still move: all below them are larger, so they have settled.
  int live_cards() const {
    int live = size;
    int smallest = size;
    for (int place = size - 1; place > 0 && smallest > 0; --place) {
      smallest = std::min<int>(smallest, cards[static_cast<std::size_t>(place)]);
      if (smallest >= place) live = place;
    }
    return live;
  }

  int size;
  unsigned unused;  // Bit v is set while no card has the value v, for v >= 1.
  int steps = 0;
  std::array<std::int8_t, kMostCards> cards{};
  std::array<std::int8_t, kMostCards> start{};
};

// With no decks, `steps` is the least that a game must take to count.
struct Record {
  int steps = 0;
  std::vector<Deck> decks = {};

  void offer(int deck_steps, const Deck& deck) {
    if (deck_steps > steps) *this = {deck_steps};
    if (deck_steps == steps) decks.push_back(deck);
  }
};

// Offers the record every game from here that can match it. Precondition: `maxima` holds for all
// decks smaller than this one.
inline void search(const Position& position, const Maxima& maxima, Record& record) {
  const int live = position.live_cards();
  const int most_steps = position.steps + maxima[static_cast<std::size_t>(live)];
  if (live < position.size && most_steps < record.steps) return;
  if (position.unused != 0) {
    position.for_each_next([&](const Position& next) { search(next, maxima, record); });
    return;
  }
  Deck deck(position.start.begin(), position.start.begin() + position.size);
  for (int& card : deck) {
    ++card;
  }
  record.offer(position.steps, deck);
}

// The most steps of a game from here, or -1 if none takes `at_least`.
inline int most_steps_portable(const Position& position, const Maxima& maxima, int at_least) {
  Record record{at_least};
  search(position, maxima, record);
  return record.decks.empty() ? -1 : record.steps;
}

}  // namespace longest

// The three piles, and dealing from them. Tests and saved matches name a deal by its seed, so the
// way from a seed to the hands must never change.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "../common/split_mix.hpp"
#include "deck.hpp"

namespace stocks {

using Random = cardjudge::SplitMix64;

constexpr std::size_t kPiles = 3;  // Hundreds, doubles and small cards.
constexpr std::array<std::size_t, kPiles> kDealtFromPile = {2, 3, 5};

constexpr std::size_t pile_of(const HeldCard& card) {
  return (static_cast<std::size_t>(card.face) + 1) / 2;
}

// What is left of the piles, and how many cards of each a player has still to be given.
struct Piles {
  std::array<Hand, kPiles> cards;
  std::array<std::size_t, kPiles> owed = kDealtFromPile;

  Piles() {
    for (const HeldCard& card : every_kind_of_card()) {
      Hand& pile = cards[pile_of(card)];
      pile.insert(pile.end(), pile_of(card) == 2 ? 4 : 3, card);
    }
  }

  bool may_deal(const HeldCard& card) const {
    const Hand& pile = cards[pile_of(card)];
    return owed[pile_of(card)] > 0 && std::find(pile.begin(), pile.end(), card) != pile.end();
  }

  // For a card that went to the other player. Precondition: a pile has it.
  void remove(const HeldCard& card) { discard(cards[pile_of(card)], card); }

  // For a card that went to this player. False if it cannot have.
  bool take(const HeldCard& card) {
    if (!may_deal(card)) return false;
    remove(card);
    --owed[pile_of(card)];
    return true;
  }

  // The cards stay in the piles.
  Hand sample(Random& random) {
    Hand hand;
    for (std::size_t index = 0; index < kPiles; ++index) {
      Hand& pile = cards[index];
      for (std::size_t place = 0; place < owed[index]; ++place) {
        const auto other = static_cast<std::size_t>(random.next() % (pile.size() - place));
        std::swap(pile[place], pile[place + other]);
        hand.push_back(pile[place]);
      }
    }
    return hand;
  }
};

using Hands = std::array<Hand, 2>;

inline Hands deal(std::uint64_t seed) {
  Random random(seed);
  Piles piles;
  Hands hands;
  for (Hand& hand : hands) {
    hand = piles.sample(random);
    for (const HeldCard& card : hand) {
      piles.remove(card);
    }
  }
  return hands;
}

}  // namespace stocks

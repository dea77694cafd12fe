// The cards to be dealt. People keep seeds to replay games, so the shuffle must never change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "../common/card_rank.hpp"
#include "../common/input_error.hpp"
#include "../common/split_mix.hpp"

namespace blackjack {

using Ranks = std::vector<std::uint8_t>;

struct EmptyShoe : cardjudge::InputError {
  EmptyShoe() : InputError("the shoe ran out of cards; expected enough to finish the round") {}
};

class Shoe {
 public:
  static constexpr int kDecks = 6;  // Of a seeded shoe.

  explicit Shoe(std::uint64_t seed) : random_(cardjudge::SplitMix64(seed)) { shuffle(); }
  explicit Shoe(Ranks top_first) : cards_(std::move(top_first)) {}

  // Call before each round. Returns whether it shuffled, which a listed shoe never does.
  bool shuffle_if_low() {
    const bool low = random_ && cards_.size() - dealt_ < kFewestCards;
    if (low) shuffle();
    return low;
  }

  int draw() {
    if (dealt_ == cards_.size()) throw EmptyShoe();
    return cards_[dealt_++];
  }

  bool is_listed() const { return !random_; }

  // Since the last shuffle.
  Ranks dealt_cards() const {
    return {cards_.begin(), cards_.begin() + static_cast<std::ptrdiff_t>(dealt_)};
  }

 private:
  static constexpr std::size_t kCards = std::size_t{52} * kDecks;
  static constexpr std::size_t kFewestCards = 78;

  void shuffle() {
    cards_.resize(kCards);
    for (std::size_t place = 0; place < kCards; ++place) {
      cards_[place] = static_cast<std::uint8_t>(place % cardjudge::kKing + 1);
    }
    for (std::size_t last = kCards - 1; last >= 1; --last) {
      std::swap(cards_[last], cards_[static_cast<std::size_t>(random_->next() % (last + 1))]);
    }
    dealt_ = 0;
  }

  std::optional<cardjudge::SplitMix64> random_;
  Ranks cards_;
  std::size_t dealt_ = 0;
};

}  // namespace blackjack

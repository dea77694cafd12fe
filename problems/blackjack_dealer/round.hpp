// One round of blackjack, from the deal to the result. O(1) a card.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "hand.hpp"
#include "shoe.hpp"

namespace blackjack {

using Cents = std::int64_t;

constexpr Cents kCentsPerUnit = 100;
constexpr Cents kStartingCash = 100 * kCentsPerUnit;
constexpr int kBetStep = 5;
constexpr int kHighestBet = 25;
constexpr std::uint64_t kMostCash = 1000000000;

constexpr bool is_bet(std::uint64_t bet) {
  return bet != 0 && bet <= kHighestBet && bet % kBetStep == 0;
}

enum class Result { kBlackjack, kDealerBlackjack, kBust, kDealerBust, kWin, kLose, kPush, kOpen };

// Precondition, here and in gain: the result is not kOpen.
constexpr std::string_view result_word(Result result) {
  constexpr std::array<std::string_view, 7> kWords = {
      "blackjack", "dealer-blackjack", "bust", "dealer-bust", "win", "lose", "push"};
  return kWords[static_cast<std::size_t>(result)];
}

constexpr Cents gain(Result result, int bet) {
  constexpr std::array<Cents, 7> kCentsPerUnitBet = {150, -100, -100, 100, 100, -100, 0};
  return kCentsPerUnitBet[static_cast<std::size_t>(result)] * bet;
}

// Any step throws EmptyShoe if the cards run out, which voids the round.
class Round {
 public:
  explicit Round(Shoe& shoe) {
    for (int pass = 0; pass < 2; ++pass) {
      player_.add(shoe.draw());
      dealer_.add(shoe.draw());
    }
    if (dealer_.total() == kBestTotal) result_ = Result::kDealerBlackjack;
    if (player_.total() == kBestTotal) result_ = Result::kBlackjack;  // Even against the dealer's.
  }

  // Precondition, here and in stand: the round is open.
  void hit(Shoe& shoe) {
    player_.add(shoe.draw());
    if (player_.total() > kBestTotal) result_ = Result::kBust;
    if (player_.total() == kBestTotal) stand(shoe);
  }

  void stand(Shoe& shoe) {
    while (dealer_.total() < kDealerStandsOn) {
      dealer_.add(shoe.draw());
    }
    const int lead = player_.total() - dealer_.total();
    result_ = lead > 0 ? Result::kWin : lead < 0 ? Result::kLose : Result::kPush;
    if (dealer_.total() > kBestTotal) result_ = Result::kDealerBust;
  }

  bool open() const { return result_ == Result::kOpen; }
  Result result() const { return result_; }
  const Hand& player() const { return player_; }
  const Hand& dealer() const { return dealer_; }
  int up_card() const { return dealer_[1]; }

 private:
  Hand player_;
  Hand dealer_;
  Result result_ = Result::kOpen;
};

}  // namespace blackjack

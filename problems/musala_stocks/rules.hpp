// Every number in the stock game's rules, and the shape of a move.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stocks {

using Money = std::int64_t;

constexpr std::size_t kCompanies = 4;
constexpr int kSharesPerCompany = 40;
constexpr Money kStartingCash = 300;
constexpr int kDefaultTurns = 10;
inline constexpr int kMostTurns = 1000;
inline constexpr int kLargestTrade = 1000000;

constexpr int kStartingPrice = 100;
constexpr int kHighestPrice = 250;
constexpr int kLowestPrice = 10;
constexpr int kPriceStep = 10;  // A halved price is rounded down to a multiple of this.
constexpr int kPenaltyPerShare = 20;

// One number for each of the companies A to D.
using PerCompany = std::array<int, kCompanies>;

enum class CardKind { kHundred, kDouble, kSixty, kForty };

struct Card {
  CardKind kind = CardKind::kHundred;
  std::size_t rising = 0;
  std::size_t falling = 0;  // Not used by kHundred, which lowers all the others.
};

// The prices that the card asks for, before the ceiling and the floor.
inline PerCompany prices_after(const Card& card, PerCompany prices) {
  int& rising = prices[card.rising];
  int& falling = prices[card.falling];
  switch (card.kind) {
    case CardKind::kHundred:
      for (std::size_t company = 0; company < kCompanies; ++company) {
        prices[company] += company == card.rising ? 100 : -10;
      }
      break;
    case CardKind::kDouble:
      rising *= 2;
      falling = falling / 2 / kPriceStep * kPriceStep;
      break;
    case CardKind::kSixty:
      rising += 60;
      falling -= 30;
      break;
    case CardKind::kForty:
      rising += 40;
      falling -= 50;
      break;
  }
  return prices;
}

// In a trade, a positive number buys from the bank and a negative one sells to it.
struct Move {
  PerCompany first_trade{};
  Card card;
  PerCompany second_trade{};
};

}  // namespace stocks

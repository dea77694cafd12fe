// Tells a person which rule a command breaks. The numbers are those on the table.
#pragma once

#include <string>

#include "../../musala_stocks/game.hpp"
#include "board.hpp"

namespace stocks {

// As in "no shares of A", or "only 1 share of A".
inline std::string too_few(int shares, const std::string& company) {
  const std::string count = shares == 0 ? "no" : "only " + std::to_string(shares);
  return count + (shares == 1 ? " share of " : " shares of ") + company;
}

inline constexpr const char* kBoughtBeforeCard =
    "you bought those before the card, and must keep them this turn";

inline std::string must_keep(int bought, int held) {
  if (bought >= held) return kBoughtBeforeCard;
  return "you bought " + std::to_string(bought) +
         " of those before the card, so you may sell only " + std::to_string(held - bought);
}

// `move` is the turn with the refused command, and `before` is the table without it.
inline std::string refusal(const Fault& fault, const Move& move, const Holdings& before) {
  const std::string company = letter(fault.company);
  switch (fault.reason) {
    case Reason::kNoShares:
      return "you hold " + too_few(before.shares[fault.company], company);
    case Reason::kResale:
      return must_keep(move.first_trade[fault.company], before.shares[fault.company]);
    case Reason::kBankEmpty:
      return "the bank has " + too_few(before.bank[fault.company], company);
    case Reason::kNoCash: {
      const Money shortfall = fault.wanted - fault.limit;
      return "that costs " + std::to_string(before.cash + shortfall) + ", and you have " +
             std::to_string(before.cash);
    }
    case Reason::kLastMove:
      return "on the last turn you may not buy " + company + " and then raise it";
    case Reason::kGameOver:
      break;
  }
  return "the game is over";
}

}  // namespace stocks

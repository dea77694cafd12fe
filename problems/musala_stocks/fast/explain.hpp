// Why a move is illegal, in a sentence.
#pragma once

#include <string>

#include "../game.hpp"

namespace stocks {

inline std::string explain(const Fault& fault) {
  const std::string company(1, static_cast<char>('A' + fault.company));
  const std::string wanted = std::to_string(fault.wanted);
  const std::string limit = std::to_string(fault.limit);
  switch (fault.reason) {
    case Reason::kGameOver:
      return "both players have had all their turns";
    case Reason::kNoShares:
      return "the player sells " + wanted + " of " + company + " but holds " + limit;
    case Reason::kResale:
      return "the player sells " + wanted + " of " + company + " but may sell " + limit +
             ", since shares bought before the card must be kept";
    case Reason::kBankEmpty:
      return "the player buys " + wanted + " of " + company + " but the bank holds " + limit;
    case Reason::kNoCash:
      return "the trade costs " + wanted + " but the player has " + limit;
    case Reason::kLastMove:
      break;
  }
  return "on the last turn a player may not buy " + company + " and then move it up";
}

}  // namespace stocks

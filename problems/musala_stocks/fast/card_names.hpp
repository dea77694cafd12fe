// The cards' names, as the statement gives them.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "../rules.hpp"

namespace stocks {

// All but a hundred have a second name, with the fall first.
inline std::string card_name(const Card& card, bool fall_first = false) {
  constexpr std::array kRises = {"100_", "2x_", "60_", "40_"};
  constexpr std::array kFalls = {"", "1/2_", "30_", "50_"};
  const auto kind = static_cast<std::size_t>(card.kind);
  const std::string rise = std::string(kRises[kind]) + "ABCD"[card.rising];
  const std::string fall = std::string(kFalls[kind]) + "ABCD"[card.falling];
  if (card.kind == CardKind::kHundred) return rise + "_10_3";
  return fall_first ? fall + '_' + rise : rise + '_' + fall;
}

}  // namespace stocks

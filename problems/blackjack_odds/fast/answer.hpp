// From a parsed query to the text of its answer, for main.cpp. The rules are in rules.hpp.
#pragma once

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include "../odds.hpp"
#include "parse.hpp"

namespace odds {

inline std::string decimal(double value) {
  std::array<char, 32> text{};
  // Rounding errors must not turn a zero into -0.000000000000.
  std::snprintf(text.data(), text.size(), "%.12f", std::abs(value) < 5e-13 ? 0 : value);
  return text.data();
}

// `Method` is Analyser, or a stand-in with the same three functions.
template <typename Method>
std::string answer(const Query& query, Method& method) {
  if (query.topic == Topic::kGame) return decimal(method.game_odds(query.unseen));
  if (query.topic == Topic::kHand) {
    const Choice choice = method.hand_odds(query.up, query.hand, query.unseen);
    return "stand " + decimal(choice.stand) + " hit " + decimal(choice.hit) +
           (choice.hit_is_better() ? " best hit" : " best stand");
  }
  std::string text;
  for (const double chance : method.dealer_odds(query.up, query.unseen)) {
    text.append(text.empty() ? "" : " ").append(decimal(chance));
  }
  return text;
}

}  // namespace odds

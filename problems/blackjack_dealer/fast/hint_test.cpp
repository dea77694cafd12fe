#include "hint.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace odds {
namespace {

TEST(Odds, ItsAdviceGainsWhatItPredictsAtTheRealTable) {
  Analyser analyser;
  std::map<std::pair<std::size_t, Counts>, bool> advice;
  const auto should_hit = [&](const blackjack::Round& round) {
    const std::size_t up = kind_of(round.up_card());
    Counts unseen = full_shoe(6);
    HandValue hand;
    --unseen[up];
    for (const int rank : round.player()) {
      --unseen[kind_of(rank)];
      hand = hand.with(rank);
    }
    const auto [entry, is_new] = advice.try_emplace({up, unseen});
    if (is_new) entry->second = analyser.hand_odds(up, hand, unseen).hit_is_better();
    return entry->second;
  };

  // Four standard errors are 0.006 here; a dealer's edge of a whole percent more would show.
  constexpr int kRounds = 400000;
  double sum = 0;
  double squares = 0;
  for (int seed = 0; seed < kRounds; ++seed) {
    blackjack::Shoe shoe(static_cast<std::uint64_t>(seed));
    blackjack::Round round(shoe);
    while (round.open() && should_hit(round)) {
      round.hit(shoe);
    }
    if (round.open()) round.stand(shoe);
    const double gain = static_cast<double>(blackjack::gain(round.result(), 1)) / 100;
    sum += gain;
    squares += gain * gain;
  }
  const double mean = sum / kRounds;
  const double standard_error = std::sqrt((squares / kRounds - mean * mean) / kRounds);
  EXPECT_NEAR(mean, analyser.game_odds(full_shoe(6)), 4 * standard_error);
}

}  // namespace
}  // namespace odds

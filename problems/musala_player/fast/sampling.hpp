// The baseline that the search is measured against: for each candidate it deals the rival's unseen
// cards 16 times, and plays both sides out greedily.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "../seat.hpp"
#include "heuristic.hpp"

namespace stocks {

inline double greedy_lead(Game game, Hands hands, std::size_t seat) {
  while (!game.finished()) {
    move_greedily(game, hands[game.mover()]);
  }
  return relative_lead(game, seat);
}

// The candidates are the greedy player's, each also with a second trade into any one company.
inline Play sampling_play(const Seat& seat) {
  constexpr int kSamples = 16;
  Piles unseen = seat.unseen;
  Random random = seat.random();
  std::vector<Hand> rival_hands;
  rival_hands.reserve(kSamples);
  for (int sample = 0; sample < kSamples; ++sample) {
    rival_hands.push_back(unseen.sample(random));
  }
  Play best;
  double highest = std::numeric_limits<double>::lowest();
  for_each_all_in(seat.game, seat.hand, [&](Play play, const Game& after) {
    Hands hands;
    hands[seat.index] = seat.hand;
    discard(hands[seat.index], play.held);
    for (std::size_t company = 0; company <= kCompanies; ++company) {
      Game next = after;
      if (company > 0) play.move.second_trade = second_trade(after, play.move, 1U << (company - 1));
      next.end_move(play.move);
      double sum = 0;
      for (const Hand& rival : rival_hands) {
        hands[1 - seat.index] = rival;
        sum += greedy_lead(next, hands, seat.index);
      }
      if (sum <= highest) continue;
      best = play;
      highest = sum;
    }
  });
  return best;
}

}  // namespace stocks

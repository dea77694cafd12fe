// The trades that every player here makes, and the greedy player, who takes the all-in play that
// leads by most.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

#include "../../musala_stocks/game.hpp"
#include "../deck.hpp"

namespace stocks {

inline int in_bank(const Game& game, std::size_t company) {
  return kSharesPerCompany - game.player(0).shares[company] - game.player(1).shares[company];
}

inline Money lead_of(const Game& game, std::size_t seat) {
  return game.worth(seat) - game.worth(1 - seat);
}

// How many shares the money buys from the bank.
inline int affordable(const Game& game, std::size_t company, Money money) {
  return static_cast<int>(std::min<Money>(in_bank(game, company), money / game.prices()[company]));
}

// Sells everything but the company that will rise, and buys all it can of that unless it may not.
inline Play all_in(const Game& game, const HeldCard& held, std::size_t choice) {
  Play play{held, choice, {{}, held.with(choice), {}}};
  const PerCompany& shares = game.player(game.mover()).shares;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    play.move.first_trade[company] = -shares[company];
  }
  const std::size_t rising = play.move.card.rising;
  const Money cash = game.worth(game.mover()) - Money{shares[rising]} * game.prices()[rising];
  play.move.first_trade[rising] = game.turn() == kDefaultTurns ? 0 : affordable(game, rising, cash);
  return play;
}

using Floats = std::array<float, kCompanies>;

// After the card: sells what it may of the companies outside `wanted`, a set of bits, and then buys
// all it can of those in it, the best value for money first.
inline PerCompany second_trade(const Game& game, const Move& move, unsigned wanted,
                               const Floats& values = {}) {
  const Player& me = game.player(game.mover());
  PerCompany trade{};
  Money cash = me.cash;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    if ((wanted >> company & 1) != 0) continue;
    trade[company] = -std::max(me.shares[company] - std::max(move.first_trade[company], 0), 0);
    cash -= Money{trade[company]} * game.prices()[company];
  }
  while (wanted != 0) {
    std::size_t best = kCompanies;
    for (std::size_t company = 0; company < kCompanies; ++company) {
      if ((wanted >> company & 1) != 0 && (best == kCompanies || values[company] > values[best]))
        best = company;
    }
    wanted ^= 1U << best;
    trade[best] = affordable(game, best, cash);
    cash -= Money{trade[best]} * game.prices()[best];
  }
  return trade;
}

// Calls `visit` with each all-in play, and the game after its card.
template <typename Visit>
void for_each_all_in(const Game& game, const Hand& hand, Visit visit) {
  for (auto held = hand.begin(); held != hand.end(); ++held) {
    if (std::find(hand.begin(), held, *held) != held) continue;
    for (std::size_t choice = 0; choice < kCompanies; ++choice) {
      if (!held->allows(choice)) continue;
      const Play play = all_in(game, *held, choice);
      Game after = game;
      after.begin_move(play.move);
      visit(play, after);
    }
  }
}

inline Play greedy_play(const Game& game, const Hand& hand) {
  Play best;
  Money highest = std::numeric_limits<Money>::min();
  for_each_all_in(game, hand, [&](const Play& play, const Game& after) {
    const Money lead = lead_of(after, game.mover());
    if (lead > highest) best = play;
    highest = std::max(highest, lead);
  });
  return best;
}

}  // namespace stocks

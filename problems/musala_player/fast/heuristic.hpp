// A quick player for the search's playouts. It sees only its own hand, and scores each card and
// each share by a few weighted features, with no trial moves.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

#include "greedy.hpp"

namespace stocks {

// The first of each pair counts early in a game, and the second late.
struct Weights {
  using Pair = std::array<float, 2>;
  // Of a card, beside the share by which it raises the player's own worth.
  Pair rival_loss, next_gain, rival_next_gain, locked_in;
  std::array<Pair, 5> keeping;  // By its face.
  // Of a share that is held through the rival's move.
  Pair base, price, own_rise, near_floor, rival_holds, empties_bank, already_locked, behind;
  Pair last_chance;  // To buy for the last card, and to hold through the rival's last.
};

// The faces of a hand, by the companies that they can raise.
class Reach {
 public:
  explicit Reach(const Hand& hand) {
    for (const HeldCard& card : hand) {
      count(card, 1);
    }
  }

  void count(const HeldCard& card, int change) {
    const auto face = static_cast<std::size_t>(card.face);
    counts_[face][card.company] += change;
    totals_[face] += change;
  }

  // The most that a card adds to the price.
  float rise(std::size_t company, float price) const {
    const auto has = [&](Face face) { return counts_[static_cast<std::size_t>(face)][company]; };
    const auto others = [&](Face face) {
      return totals_[static_cast<std::size_t>(face)] - has(face);
    };
    const float added = has(Face::kHundred) > 0    ? 100.F
                        : has(Face::kSixty) > 0    ? 60.F
                        : others(Face::kFifty) > 0 ? 40.F
                                                   : 0.F;
    return has(Face::kDouble) + others(Face::kHalf) > 0 ? std::max(added, price) : added;
  }

 private:
  std::array<PerCompany, 5> counts_{};
  std::array<int, 5> totals_{};
};

inline void move_greedily(Game& game, Hand& hand) {
  const Play play = greedy_play(game, hand);
  discard(hand, play.held);
  game.play(play.move);
}

// As a share of both players' worth.
inline double relative_lead(const Game& game, std::size_t seat) {
  return static_cast<double>(lead_of(game, seat)) /
         static_cast<double>(game.worth(0) + game.worth(1) + 1);
}

class Heuristic {
 public:
  explicit Heuristic(const Weights& weights) : weights_(weights) {}

  // What holding each company through the rival's move is worth, for the money. `game` is after the
  // card, and `hand` is without it.
  Floats share_values(const Game& game, const Move& move, const Hand& hand) const {
    const std::size_t seat = game.mover();
    const Reach reach(hand);
    const auto mine = static_cast<float>(game.worth(seat) + 1);
    const auto theirs = static_cast<float>(game.worth(1 - seat) + 1);
    const float late = lateness(game);
    const auto weight = [late](const Weights::Pair& pair) { return blend(pair, late); };
    Floats values{};
    for (std::size_t company = 0; company < kCompanies; ++company) {
      const auto price = static_cast<float>(game.prices()[company]);
      const auto held = static_cast<float>(game.player(1 - seat).shares[company]);
      const float rise = reach.rise(company, price) / 100;
      const float free = kSharesPerCompany - held;
      const float emptied = std::min(mine / (price * free + 1), 1.F) *
                            std::min(theirs / (price * kSharesPerCompany), 1.F);
      float value = weight(weights_.base) + weight(weights_.price) * price / 100 +
                    weight(weights_.own_rise) * rise +
                    weight(weights_.near_floor) * std::max(60 - price, 0.F) / 50 +
                    weight(weights_.rival_holds) *
                        std::min(held * price / theirs + held / kSharesPerCompany, 1.F) +
                    weight(weights_.empties_bank) * emptied +
                    weight(weights_.behind) * theirs / (mine + theirs);
      if (move.first_trade[company] > 0) value += weight(weights_.already_locked);
      if (hand.size() == 1) value += weights_.last_chance[0] * rise;
      if (hand.empty()) value += weights_.last_chance[1];
      values[company] = value / price;
    }
    return values;
  }

  static unsigned worth_holding(const Floats& values) {
    unsigned wanted = 0;
    for (std::size_t company = 0; company < kCompanies; ++company) {
      wanted |= (values[company] > 0 ? 1U : 0U) << company;
    }
    return wanted;
  }

  // Makes a move, and takes its card from the hand.
  void move(Game& game, Hand& hand) const {
    // Nothing follows the game's last move, so there the greedy one is exactly the best.
    if (hand.size() == 1 && game.mover() == 1) return move_greedily(game, hand);
    Play play = best_card(game, hand);
    discard(hand, play.held);
    game.begin_move(play.move);
    const Floats values = share_values(game, play.move, hand);
    play.move.second_trade = second_trade(game, play.move, worth_holding(values), values);
    game.end_move(play.move);
  }

 private:
  static float lateness(const Game& game) {
    return static_cast<float>(game.turn() - 1) / (kDefaultTurns - 1);
  }
  static float blend(const Weights::Pair& pair, float late) {
    return pair[0] + (pair[1] - pair[0]) * late;
  }

  Play best_card(const Game& game, const Hand& hand) const {
    const std::size_t seat = game.mover();
    const PerCompany& prices = game.prices();
    const PerCompany& rival = game.player(1 - seat).shares;
    const auto mine = static_cast<float>(game.worth(seat) + 1);
    const auto theirs = static_cast<float>(game.worth(1 - seat) + 1);
    const float late = lateness(game);
    const float rival_loss = blend(weights_.rival_loss, late),
                next_gain = blend(weights_.next_gain, late);
    const float rival_next_gain = blend(weights_.rival_next_gain, late),
                locked_in = blend(weights_.locked_in, late);
    Floats held{}, free{}, stake{}, bought{};
    for (std::size_t company = 0; company < kCompanies; ++company) {
      held[company] = static_cast<float>(rival[company]);
      free[company] = kSharesPerCompany - held[company];
      const auto own = static_cast<float>(game.player(seat).shares[company]);
      const auto most =
          static_cast<float>(static_cast<int>(mine / static_cast<float>(prices[company])));
      stake[company] = hand.size() == 1 ? own : std::min(free[company], most);
      bought[company] = stake[company] - own;
    }
    Reach reach(hand);
    float highest = std::numeric_limits<float>::lowest();
    std::size_t best_place = 0, best_choice = 0;
    for (std::size_t place = 0; place < hand.size(); ++place) {
      const HeldCard& card = hand[place];
      if (&*std::find(hand.begin(), hand.end(), card) != &card) continue;
      const float keeping = blend(weights_.keeping[static_cast<std::size_t>(card.face)], late);
      reach.count(card, -1);
      Floats least{},
          doubling{};  // A rise is the larger of the first, and the price times the second.
      for (std::size_t company = 0; company < kCompanies; ++company) {
        least[company] = reach.rise(company, 0);
        doubling[company] = reach.rise(company, 1000) == 1000 ? 1 : 0;
      }
      reach.count(card, 1);
      for (std::size_t choice = 0; choice < kCompanies; ++choice) {
        if (!card.allows(choice)) continue;
        const Card played = card.with(choice);
        const PerCompany asked = prices_after(played, prices);
        const float gain =
            stake[played.rising] * static_cast<float>(asked[played.rising] - prices[played.rising]);
        const float richer = mine + gain;
        Floats after{}, changes{}, next{}, threat{};
        for (std::size_t company = 0; company < kCompanies; ++company) {
          const int kept =
              asked[company] < kLowestPrice ? kLowestPrice - kPenaltyPerShare : asked[company];
          changes[company] = held[company] * static_cast<float>(kept - prices[company]);
          after[company] =
              static_cast<float>(std::clamp(asked[company], kLowestPrice, kHighestPrice));
          const float for_one = 1 / after[company];
          next[company] = std::min(free[company], richer * for_one) *
                          std::max(least[company], doubling[company] * after[company]);
          const float left = kSharesPerCompany - (company == played.rising ? stake[company] : 0);
          threat[company] = std::min(left, theirs * for_one);
        }
        const auto most = [](const Floats& each) {
          return std::max(std::max(each[0], each[1]), std::max(each[2], each[3]));
        };
        const float change = (changes[0] + changes[1]) + (changes[2] + changes[3]);
        const float whole = mine + theirs;
        const float score = (gain - rival_loss * change + next_gain * most(next) -
                             rival_next_gain * 60 * most(threat) -
                             locked_in * bought[played.rising] * after[played.rising]) /
                                std::min(whole, 10000.F) -
                            keeping;
        if (score <= highest) continue;
        highest = score;
        best_place = place;
        best_choice = choice;
      }
    }
    return all_in(game, hand[best_place], best_choice);
  }

  Weights weights_;
};

}  // namespace stocks

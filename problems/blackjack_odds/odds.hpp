// Exact blackjack odds, by dynamic programming over the sets of cards that the player can hold.
//
// The hole card is treated as if it were drawn after the player's cards, which changes no chance.
// A hand's gain is counted only over the rounds with no dealer's two-card 21, as zero in the rest.
// That needs no conditional chances, and both choices are scaled alike, so the best one stays best.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "cards.hpp"
#include "dealer.hpp"

namespace odds {

struct Choice {
  double stand;
  double hit;

  bool hit_is_better() const { return hit > stand + 1e-12; }
};

// 17, 18, 19, 20, 21 of three or more cards, 21 of two cards, bust.
using DealerOdds = std::array<double, kTotals + 2>;

// Precondition, for every query: the unseen cards add up to 60 points, so that none can run out.
class Analyser {
 public:
  DealerOdds dealer_odds(std::size_t up, const Counts& unseen) {
    std::array<Counts, kLanes> shoes;
    shoes.fill(unseen);
    const TotalChances chances = dealer(up).chances(shoes, 0);
    DealerOdds result{};
    double bust = without_natural(up, unseen);
    result[kTotals] = 1 - bust;
    for (std::size_t total = 0; total < kTotals; ++total) {
      result[total] = chances[total][0];
      bust -= chances[total][0];
    }
    result.back() = bust;
    return result;
  }

  // Precondition: the hand is under 21, and the dealer may lack a two-card 21.
  Choice hand_odds(std::size_t up, HandValue hand, const Counts& unseen) {
    const std::vector<Draw> draws = all_draws(hand);
    const Choice choice = choices(up, draws, by_falling_total(draws), unseen)[0];
    const double scale = without_natural(up, unseen);
    return {choice.stand / scale, choice.hit / scale};
  }

  double game_odds(const Counts& shoe) {
    const std::vector<Draw> draws = all_draws(HandValue{});
    const std::vector<std::size_t> order = by_falling_total(draws);
    const double size = size_of(shoe);
    double gain = 0;
    for (std::size_t up = 0; up < kKinds; ++up) {
      if (shoe[up] == 0) continue;
      Counts unseen = shoe;
      --unseen[up];
      const std::vector<Choice> best = choices(up, draws, order, unseen);
      for (std::size_t first = 0; first < kKinds; ++first) {
        for (std::size_t second = 0; second < kKinds; ++second) {
          const int ways = shoe[up] * unseen[first] * (unseen[second] - (first == second ? 1 : 0));
          if (ways <= 0) continue;
          const std::size_t hand = draws[draws[0].with[first]].with[second];
          const double dealer_natural = 1 - without_natural(up, left_after(draws[hand], unseen));
          const double played = std::max(best[hand].stand, best[hand].hit) - dealer_natural;
          gain += ways * (draws[hand].value.total() == kBestTotal ? 1.5 : played);
        }
      }
    }
    return gain / (size * (size - 1) * (size - 2));
  }

 private:
  static constexpr double kNever = -2;  // Worse than any gain: for a hit on 21.

  Dealer& dealer(std::size_t up) { return dealers_[up] ? *dealers_[up] : dealers_[up].emplace(up); }

  static double without_natural(std::size_t up, const Counts& unseen) {
    return 1 - static_cast<double>(natural_makers(up, unseen)) / size_of(unseen);
  }

  static Counts left_after(const Draw& draw, Counts unseen) {
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      unseen[kind] -= draw.counts[kind];
    }
    return unseen;
  }

  // Hands of like totals go into one batch, since a high one need not know the dealer's low totals.
  static std::vector<std::size_t> by_falling_total(const std::vector<Draw>& draws) {
    std::vector<std::size_t> order;
    for (int total = kBestTotal; total >= 0; --total) {
      for (std::size_t index = 0; index < draws.size(); ++index) {
        if (draws[index].value.total() == total) order.push_back(index);
      }
    }
    return order;
  }

  // Both gains for each draw that the unseen cards allow.
  std::vector<Choice> choices(std::size_t up, const std::vector<Draw>& draws,
                              std::vector<std::size_t> order, const Counts& unseen) {
    const auto impossible = [&](std::size_t index) {
      const Counts left = left_after(draws[index], unseen);
      return *std::min_element(left.begin(), left.end()) < 0;
    };
    order.erase(std::remove_if(order.begin(), order.end(), impossible), order.end());
    std::vector<Choice> result(draws.size(), {kNever, kNever});
    for (std::size_t first = 0; first < order.size(); first += kLanes) {
      stand_on(&order[first], std::min(kLanes, order.size() - first), up, draws, unseen, result);
    }
    for (std::size_t index = draws.size(); index-- > 0;) {
      if (result[index].stand == kNever || draws[index].value.total() == kBestTotal) continue;
      result[index].hit = hit_on(draws[index], up, left_after(draws[index], unseen), result);
    }
    return result;
  }

  void stand_on(const std::size_t* batch, std::size_t count, std::size_t up,
                const std::vector<Draw>& draws, const Counts& unseen, std::vector<Choice>& result) {
    std::array<Counts, kLanes> shoes{};
    for (std::size_t lane = 0; lane < count; ++lane) {
      shoes[lane] = left_after(draws[batch[lane]], unseen);
    }
    const int lowest =
        std::max(draws[batch[count - 1]].value.total() - blackjack::kDealerStandsOn, 0);
    const TotalChances chances = dealer(up).chances(shoes, static_cast<std::size_t>(lowest));
    for (std::size_t lane = 0; lane < count; ++lane) {
      // Start from a win in every round, and take off 1 for each push and 2 for each loss.
      double gain = without_natural(up, shoes[lane]);
      const int mine = draws[batch[lane]].value.total() - blackjack::kDealerStandsOn;
      for (std::size_t total = 0; total < kTotals; ++total) {
        gain -= chances[total][lane] * std::clamp(static_cast<int>(total) - mine + 1, 0, 2);
      }
      result[batch[lane]].stand = gain;
    }
  }

  static double hit_on(const Draw& draw, std::size_t up, const Counts& left,
                       const std::vector<Choice>& result) {
    const int size = size_of(left);
    const int makers = natural_makers(up, left);
    double gain = 0;
    int bust_ways = 0;  // To draw a card that busts, and then a hole card that makes no 21.
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      if (draw.with[kind] != Draw::kNone) {
        gain += left[kind] * std::max(result[draw.with[kind]].stand, result[draw.with[kind]].hit);
      } else {
        const bool is_maker = makers > 0 && up + kind == kAceKind + kTenKind;
        bust_ways += left[kind] * (size - 1 - makers + (is_maker ? 1 : 0));
      }
    }
    return (gain - static_cast<double>(bust_ways) / (size - 1)) / size;
  }

  std::array<std::optional<Dealer>, kKinds> dealers_;
};

}  // namespace odds

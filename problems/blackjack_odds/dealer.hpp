// The chances of the dealer's totals, for many shoes at once.
//
// A set of cards is drawn in a given order with a chance that does not depend on the order. So the
// chance of a total is a sum over the sets that make it: the orders that the dealer's rule allows,
// times the chance of one order. Sets, their orders and so the sum's shape do not depend on the
// shoe.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../common/platform.hpp"
#include "cards.hpp"

namespace odds {

constexpr std::size_t kLanes = 16;  // Shoes that are worked on together.
struct alignas(32) Lanes : std::array<double, kLanes> {};

// The dealer ends on 17 to 21; a two-card 21 is not counted here.
constexpr std::size_t kTotals = 5;
using TotalChances = std::array<Lanes, kTotals>;

class Dealer {
 public:
  explicit Dealer(std::size_t up) {
    const std::vector<Draw> draws = all_draws(HandValue{}.with(points_of(up)));
    std::vector<double> orders(draws.size());
    orders[0] = 1;
    for (std::size_t index = 0; index < draws.size(); ++index) {
      if (orders[index] == 0 || draws[index].value.total() >= blackjack::kDealerStandsOn) continue;
      for (const std::uint16_t next : draws[index].with) {
        if (next != Draw::kNone) orders[next] += orders[index];
      }
    }
    std::vector<std::uint16_t> slots(draws.size());
    for (std::size_t total = kTotals; total-- > 0;) {
      for (std::size_t index = 0; index < draws.size(); ++index) {
        const Draw& draw = draws[index];
        const bool natural = draw.size == 1 && draw.value.total() == kBestTotal;
        const int wanted = blackjack::kDealerStandsOn + static_cast<int>(total);
        if (orders[index] == 0 || natural || draw.value.total() != wanted) continue;
        if (groups_.empty() || groups_.back().total != total || groups_.back().size != draw.size) {
          groups_.push_back({total, draw.size});
        }
        endings_.push_back({step_to(draw, draws, slots), orders[index]});
        groups_.back().steps_end = steps_.size();
        groups_.back().endings_end = endings_.size();
      }
    }
    products_.resize(steps_.size() + 1);
  }

  // Totals under 17 + `lowest` are left as zero, which saves time.
  TotalChances chances(const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
#ifdef CARDJUDGE_X86_VECTORS
    if (__builtin_cpu_supports("avx2")) return chances_avx2(shoes, lowest);
#endif
    return chances_portable(shoes, lowest);
  }

  TotalChances chances_portable(const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
    return evaluate<double>(shoes, lowest);
  }

 private:
  static constexpr std::size_t kMostCards = 12;  // That the dealer can draw.

  // A set's ways to be drawn in one order: those of its parent, times the cards left of one kind.
  struct Step {
    std::uint16_t parent;
    std::uint16_t factor;
  };
  struct Ending {
    Step last;
    double orders;
  };
  // The endings of one total and size, and the steps that they are the first to need.
  struct Group {
    std::size_t total;
    std::size_t size;
    std::size_t steps_end = 0;
    std::size_t endings_end = 0;
  };

  Step step_to(const Draw& draw, const std::vector<Draw>& draws,
               std::vector<std::uint16_t>& slots) {
    if (draw.parent != 0 && slots[draw.parent] == 0) {
      steps_.push_back(step_to(draws[draw.parent], draws, slots));
      slots[draw.parent] = static_cast<std::uint16_t>(steps_.size());
    }
    const std::size_t factor = draw.last_kind * kMostCards + draw.counts[draw.last_kind] - 1;
    return {slots[draw.parent], static_cast<std::uint16_t>(factor)};
  }

  // A Pack is the lanes that one instruction works on: a double, or a vector of them.
  template <typename Pack>
  TotalChances evaluate(const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
    constexpr std::size_t kPacks = sizeof(Lanes) / sizeof(Pack);
    const auto packs = [](Lanes& lanes) { return reinterpret_cast<Pack*>(lanes.data()); };
    std::array<Lanes, kKinds * kMostCards> factors;  // The cards of a kind left after so many.
    std::array<Lanes, kMostCards + 1> all_orders;    // The ordered ways to draw so many cards.
    Lanes sizes;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      sizes[lane] = size_of(shoes[lane]);
      all_orders[0][lane] = products_[0][lane] = 1;
      for (std::size_t kind = 0; kind < kKinds; ++kind) {
        factors[kind * kMostCards][lane] = shoes[lane][kind];
      }
    }
    for (std::size_t pack = 0; pack < kPacks; ++pack) {
      // A factor below zero does no harm, since a zero comes before it in every product.
      for (std::size_t factor = 0; factor < factors.size(); factor += kMostCards) {
        for (std::size_t taken = 1; taken < kMostCards; ++taken) {
          packs(factors[factor + taken])[pack] = packs(factors[factor])[pack] - double(taken);
        }
      }
      for (std::size_t taken = 0; taken < kMostCards; ++taken) {
        const Pack left = packs(sizes)[pack] - double(taken);
        packs(all_orders[taken + 1])[pack] =
            packs(all_orders[taken])[pack] * (left < 1 ? left * 0 + 1 : left);
      }
    }

    TotalChances chances{};
    Lanes* const products = products_.data();
    std::size_t step = 0;
    std::size_t ending = 0;
    for (const Group& group : groups_) {
      if (group.total < lowest) break;
      for (; step < group.steps_end; ++step) {
        const auto [parent, factor] = steps_[step];
        for (std::size_t pack = 0; pack < kPacks; ++pack) {
          packs(products[step + 1])[pack] =
              packs(products[parent])[pack] * packs(factors[factor])[pack];
        }
      }
      Pack sum[kPacks] = {};
      for (; ending < group.endings_end; ++ending) {
        const auto [last, orders] = endings_[ending];
        for (std::size_t pack = 0; pack < kPacks; ++pack) {
          sum[pack] +=
              orders * packs(products[last.parent])[pack] * packs(factors[last.factor])[pack];
        }
      }
      for (std::size_t pack = 0; pack < kPacks; ++pack) {
        packs(chances[group.total])[pack] += sum[pack] / packs(all_orders[group.size])[pack];
      }
    }
    return chances;
  }

#ifdef CARDJUDGE_X86_VECTORS
  CARDJUDGE_AVX2 __attribute__((flatten)) TotalChances chances_avx2(
      const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
    using FourDoubles = double __attribute__((vector_size(32)));
    return evaluate<FourDoubles>(shoes, lowest);
  }
#endif

  std::vector<Step> steps_;
  std::vector<Ending> endings_;
  std::vector<Group> groups_;  // Highest total first.
  std::vector<Lanes> products_;
};

}  // namespace odds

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

#include "../../common/platform.hpp"
#include "cards.hpp"

namespace odds {

constexpr std::size_t kLanes = 16;  // Shoes that are worked on together.
struct alignas(64) Lanes : std::array<double, kLanes> {};

// A two-card 21 is not counted here.
using TotalChances = std::array<Lanes, kTotals>;

class Dealer {
 public:
  // `draws` are those of an empty hand.
  Dealer(std::size_t up, const std::vector<Draw>& draws) {
    std::vector<double> orders(draws.size());
    std::array<std::vector<std::size_t>, kTotals> ends_on;
    orders[0] = 1;
    for (std::size_t index = 0; index < draws.size(); ++index) {
      const int total = draws[index].value.with(points_of(up)).total();
      const bool natural = draws[index].size == 1 && total == kBestTotal;
      if (orders[index] == 0 || total > kBestTotal || natural) continue;
      if (total >= blackjack::kDealerStandsOn) {
        ends_on[static_cast<std::size_t>(total - blackjack::kDealerStandsOn)].push_back(index);
        continue;
      }
      for (const std::uint16_t next : draws[index].with) {
        if (next != Draw::kNone) orders[next] += orders[index];
      }
    }
    std::vector<std::uint16_t> slots(draws.size());
    for (std::size_t total = kTotals; total-- > 0;) {
      for (const std::size_t index : ends_on[total]) {
        const Draw& draw = draws[index];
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
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
      return chances_avx2(shoes, lowest);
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
    const std::size_t copies = draw.counts[draw.last_kind];
    most_of_kind_[draw.last_kind] = std::max(most_of_kind_[draw.last_kind], copies);
    const std::size_t factor = draw.last_kind * kMostCards + copies - 1;
    return {slots[draw.parent], static_cast<std::uint16_t>(factor)};
  }

  // A Pack is the lanes that one instruction works on: a double, or a vector of them.
  template <typename Pack>
  TotalChances evaluate(const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
    constexpr std::size_t kPacks = sizeof(Lanes) / sizeof(Pack);
    const auto packs = [](Lanes& lanes) { return reinterpret_cast<Pack*>(lanes.data()); };
    std::array<Lanes, kKinds * kMostCards> factors;  // The cards of a kind left after so many.
    std::array<Lanes, kMostCards + 1> per_order;     // 1 / the ordered ways to draw so many cards.
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      per_order[0][lane] = products_[0][lane] = 1;
      for (std::size_t kind = 0; kind < kKinds; ++kind) {
        factors[kind * kMostCards][lane] = shoes[lane][kind];
      }
    }
    for (std::size_t pack = 0; pack < kPacks; ++pack) {
      Pack left = {};
      for (std::size_t kind = 0; kind < kKinds; ++kind) {
        const Pack count = packs(factors[kind * kMostCards])[pack];
        left += count;
        // A factor below zero does no harm, since a zero comes before it in every product.
        for (std::size_t taken = 1; taken < most_of_kind_[kind]; ++taken) {
          packs(factors[kind * kMostCards + taken])[pack] = count - double(taken);
        }
      }
      for (std::size_t taken = 0; taken < kMostCards; ++taken, left -= 1) {
        const Pack share = 1 / (left < 1 ? left * 0 + 1 : left);
        packs(per_order[taken + 1])[pack] = packs(per_order[taken])[pack] * share;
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
        packs(chances[group.total])[pack] += sum[pack] * packs(per_order[group.size])[pack];
      }
    }
    return chances;
  }

#ifdef CARDJUDGE_X86_VECTORS
  __attribute__((target("avx2,fma"), flatten)) TotalChances chances_avx2(
      const std::array<Counts, kLanes>& shoes, std::size_t lowest) {
    using FourDoubles = double __attribute__((vector_size(32)));
    return evaluate<FourDoubles>(shoes, lowest);
  }
#endif

  std::array<std::size_t, kKinds> most_of_kind_{};
  std::vector<Step> steps_;
  std::vector<Ending> endings_;
  std::vector<Group> groups_;  // Highest total first.
  std::vector<Lanes> products_;
};

}  // namespace odds

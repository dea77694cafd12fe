// A plain memoised recursion over the cards as they come, behind our own parser.
// scripts/bench.py measures our method against it.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_map>

#include "answer.hpp"

namespace {

using namespace odds;

// Gains count as zero where the dealer has a two-card 21, as in odds.hpp.
class Recursion {
 public:
  DealerOdds dealer_odds(std::size_t up, const Counts& unseen) {
    start(up, unseen);
    return dealer_ends();
  }

  Choice hand_odds(std::size_t up, HandValue hand, const Counts& unseen) {
    start(up, unseen);
    return {stand(hand) / without_natural(), hit(hand, 0) / without_natural()};
  }

  double game_odds(const Counts& shoe) {
    shoe_ = shoe;
    return expect([&](std::size_t up) {
      start(up, shoe_);
      return expect([&](std::size_t first) {
        return expect([&](std::size_t second) {
          const HandValue hand = HandValue{}.with(points_of(first)).with(points_of(second));
          if (hand.total() == kBestTotal) return 1.5;
          return best(hand, key_of(first) + key_of(second)) + without_natural() - 1;
        });
      });
    });
  }

 private:
  // A set of cards, as the sum of their keys.
  static std::uint64_t key_of(std::size_t kind) { return std::uint64_t{1} << 5 * kind; }

  void start(std::size_t up, const Counts& unseen) {
    up_ = up;
    shoe_ = unseen;
    best_.clear();
  }

  // The mean of `outcome` over the next card, which is out of the shoe during the call.
  template <typename Outcome>
  double expect(Outcome outcome) {
    const double size = size_of(shoe_);
    double mean = 0;
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      if (shoe_[kind] == 0) continue;
      const double chance = shoe_[kind]-- / size;
      mean += chance * outcome(kind);
      ++shoe_[kind];
    }
    return mean;
  }

  double without_natural() const { return 1 - double(natural_makers(up_, shoe_)) / size_of(shoe_); }

  DealerOdds dealer_ends() {
    dealer_.clear();
    return dealer_ends(HandValue{}.with(points_of(up_)), 0, 1);
  }

  DealerOdds dealer_ends(HandValue hand, std::uint64_t key, int cards) {
    DealerOdds ends{};
    if (hand.total() >= 17) {
      const int end = hand.total() > 21                  ? 6
                      : hand.total() == 21 && cards == 2 ? 5
                                                         : hand.total() - 17;
      ends[static_cast<std::size_t>(end)] = 1;
      return ends;
    }
    if (const auto known = dealer_.find(key); known != dealer_.end()) return known->second;
    const double size = size_of(shoe_);
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
      if (shoe_[kind] == 0) continue;
      const double chance = shoe_[kind]-- / size;
      const DealerOdds onward =
          dealer_ends(hand.with(points_of(kind)), key + key_of(kind), cards + 1);
      ++shoe_[kind];
      for (std::size_t end = 0; end < ends.size(); ++end) {
        ends[end] += chance * onward[end];
      }
    }
    return dealer_[key] = ends;
  }

  double stand(HandValue hand) {
    const DealerOdds ends = dealer_ends();
    double gain = ends[6];
    for (int total = 17; total <= 21; ++total) {
      gain += ends[static_cast<std::size_t>(total - 17)] * std::clamp(hand.total() - total, -1, 1);
    }
    return gain;
  }

  double hit(HandValue hand, std::uint64_t key) {
    return expect(
        [&](std::size_t kind) { return best(hand.with(points_of(kind)), key + key_of(kind)); });
  }

  double best(HandValue hand, std::uint64_t key) {
    if (hand.total() > 21) return -without_natural();
    if (const auto known = best_.find(key); known != best_.end()) return known->second;
    const double gain = hand.total() == 21 ? stand(hand) : std::max(stand(hand), hit(hand, key));
    return best_[key] = gain;
  }

  std::size_t up_ = 0;
  Counts shoe_{};
  std::unordered_map<std::uint64_t, DealerOdds> dealer_;
  std::unordered_map<std::uint64_t, double> best_;
};

}  // namespace

int main() {
  Recursion recursion;
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << answer(QueryParser::parse(line), recursion) << '\n';
  }
}

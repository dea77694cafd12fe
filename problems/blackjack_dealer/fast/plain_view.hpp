// The game as lines for a file, a pipe or an online judge.
#pragma once

#include <cstdint>

#include "../../common/output.hpp"
#include "../../common/rank.hpp"
#include "../round.hpp"

namespace blackjack {

class PlainView {
 public:
  explicit PlainView(cardjudge::Output& output) : output_(output) {}

  void show_seed(std::uint64_t seed) { output_ << "seed " << seed << '\n'; }
  void show_shuffle() { output_ << "shuffle\n"; }

  void show_deal(const Round& round) {
    output_ << "dealer ? " << cardjudge::rank_name(round.up_card()) << '\n';
    show_hit(round);
  }

  void show_hit(const Round& round) {
    output_ << "player ";
    show_hand(round.player());
  }

  void show_result(const Round& round, Cents /*change*/, Cents cash) {
    output_ << "dealer ";
    show_hand(round.dealer());
    output_ << result_word(round.result()) << " cash " << cash / kCentsPerUnit << '.'
            << cash / 10 % 10 << cash % 10 << '\n';
  }

 private:
  void show_hand(const Hand& hand) {
    for (const int rank : hand) {
      output_ << cardjudge::rank_name(rank) << ' ';
    }
    output_ << "= " << hand.total() << '\n';
  }

  cardjudge::Output& output_;
};

}  // namespace blackjack

// The strong player. It deals the rival's unseen cards again and again, plays each candidate out
// with the quick player, and spends most of a fixed amount of work on the best candidates.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <tuple>
#include <vector>

#include "../seat.hpp"
#include "heuristic.hpp"
#include "weights.hpp"

namespace stocks {

// Precondition: the seat is to move.
class Search {
 public:
  explicit Search(const Seat& seat) : seat_(seat), random_(seat.random()) {}

  Play best_play() {
    std::vector<Candidate> candidates = whole_moves();
    keep_best(candidates, 1);
    return candidates.front().play;
  }

  struct Advice {
    Play play;
    double chance;  // Of winning, over kTrialGames. A draw counts half.
  };

  static constexpr int kTrialGames = 1000;

  // The best move, and then the best that leads to another position, if there is one. With `begun`,
  // the first trade and the card are already chosen.
  std::vector<Advice> advice(const std::optional<Play>& begun) {
    std::vector<Candidate> others;
    if (begun) add_endings(*begun, true, others);
    if (!begun) others = whole_moves();
    std::vector<Candidate> best = others;
    keep_best(best, 1);
    const auto is_alike = [&best](const Candidate& other) { return other.leads_where(best[0]); };
    others.erase(std::remove_if(others.begin(), others.end(), is_alike), others.end());
    keep_best(others, 1);
    if (!others.empty()) best.push_back(others[0]);
    return with_chances(best);
  }

 private:
  static constexpr std::size_t kMovesAStage = 20000;  // Made in playouts: the measure of work.
  static constexpr std::size_t kFinalists = 3;
  static constexpr std::size_t kMostSamples = 400;

  enum class Rival { kCareful, kBold, kGreedy };

  struct Candidate {
    Play play;
    Game after;
    double sum = 0;

    bool leads_where(const Candidate& other) const {
      const auto same_holdings = [&](std::size_t player) {
        const Player &mine = after.player(player), &theirs = other.after.player(player);
        return mine.cash == theirs.cash && mine.shares == theirs.shares;
      };
      return play.held == other.play.held && after.prices() == other.after.prices() &&
             same_holdings(0) && same_holdings(1);
    }
  };

  // First the card, with two likely second trades; then every second trade for the best few.
  std::vector<Candidate> whole_moves() {
    std::vector<Candidate> candidates;
    for_each_all_in(seat_.game, seat_.hand, [&](Play play, const Game& /*after*/) {
      add_endings(play, false, candidates);
      play.move.first_trade[play.move.card.rising] = 0;
      add_endings(play, false, candidates);
    });
    keep_best(candidates, kFinalists);
    for (const Candidate& finalist : std::vector<Candidate>(candidates)) {
      add_endings(finalist.play, true, candidates);
    }
    return candidates;
  }

  // From new deals, since those that chose a move flatter it. The likeliest to win comes first.
  std::vector<Advice> with_chances(const std::vector<Candidate>& candidates) {
    std::vector<Advice> moves;
    moves.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
      moves.push_back({candidate.play, 0});
    }
    for (std::size_t sample = 0; sample < kTrialGames; ++sample) {
      const Hand rival_hand = seat_.unseen.sample(random_);
      for (std::size_t index = 0; index < moves.size(); ++index) {
        const double result = playout(candidates[index], rival_hand, rival_of(sample));
        moves[index].chance += (result > 0 ? 1 : result == 0 ? 0.5 : 0) / kTrialGames;
      }
    }
    if (moves.back().chance > moves.front().chance) std::swap(moves.front(), moves.back());
    return moves;
  }

  // A second trade is the set of companies to hold: every set, or only none and the likeliest.
  void add_endings(Play play, bool every, std::vector<Candidate>& candidates) const {
    Game after_card = seat_.game;
    after_card.begin_move(play.move);
    Hand rest = seat_.hand;
    discard(rest, play.held);
    const Floats values =
        (seems_greedy() ? bold_ : careful_).share_values(after_card, play.move, rest);
    const auto parts = [](const Play& each) {
      return std::tie(each.held, each.choice, each.move.first_trade, each.move.second_trade);
    };
    for (unsigned wanted = 0; wanted < 1U << kCompanies; ++wanted) {
      if (!every && wanted != 0 && wanted != Heuristic::worth_holding(values)) continue;
      play.move.second_trade = second_trade(after_card, play.move, wanted, values);
      const auto same = [&](const Candidate& other) { return parts(other.play) == parts(play); };
      if (std::any_of(candidates.begin(), candidates.end(), same)) continue;
      candidates.push_back({play, after_card});
      candidates.back().after.end_move(play.move);
    }
  }

  bool seems_greedy() const { return seat_.rival_moves > 0 && !seat_.rival_trades_twice; }

  // A search that expects one style loses to another, so the samples take them in turn.
  Rival rival_of(std::size_t sample) const {
    if (seems_greedy() || (seat_.rival_moves == 0 && sample % 2 == 0)) return Rival::kGreedy;
    return sample / 2 % 2 == 0 ? Rival::kBold : Rival::kCareful;
  }

  // From -1 to 1, and steepest around a draw, since it is the win that counts.
  double playout(const Candidate& candidate, const Hand& rival_hand, Rival rival) {
    Game game = candidate.after;
    own_hand_ = seat_.hand;
    discard(own_hand_, candidate.play.held);
    rival_hand_ = rival_hand;
    while (!game.finished()) {
      if (game.mover() == seat_.index) {
        (rival == Rival::kGreedy ? bold_ : careful_).move(game, own_hand_);
      } else if (rival == Rival::kGreedy) {
        move_greedily(game, rival_hand_);
      } else {
        (rival == Rival::kBold ? bold_ : careful_).move(game, rival_hand_);
      }
    }
    const double lead = relative_lead(game, seat_.index);
    return lead / (std::abs(lead) + 0.2);
  }

  // Successive halving: each round gets the same work, and all its candidates the same deals.
  void keep_best(std::vector<Candidate>& candidates, std::size_t kept) {
    for (Candidate& candidate : candidates) {
      candidate.sum = 0;
    }
    std::size_t rounds = 0;
    for (std::size_t count = candidates.size(); count > kept; count = (count + 1) / 2) {
      ++rounds;
    }
    const std::size_t moves = 2 * seat_.hand.size() + 2;  // With two for dealing and copying.
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::size_t samples = std::clamp<std::size_t>(
          kMovesAStage / (rounds * candidates.size() * moves), 1, kMostSamples);
      for (std::size_t sample = 0; sample < samples; ++sample) {
        const Hand rival_hand = seat_.unseen.sample(random_);
        for (Candidate& candidate : candidates) {
          candidate.sum += playout(candidate, rival_hand, rival_of(sample));
        }
      }
      std::stable_sort(
          candidates.begin(), candidates.end(),
          [](const Candidate& left, const Candidate& right) { return left.sum > right.sum; });
      const auto survivors =
          static_cast<std::ptrdiff_t>(std::max(kept, (candidates.size() + 1) / 2));
      candidates.erase(candidates.begin() + survivors, candidates.end());
    }
  }

  Seat seat_;
  Random random_;
  Heuristic careful_{kCarefulStyle}, bold_{kBoldStyle};
  Hand own_hand_, rival_hand_;  // Kept, so that a playout allocates nothing.
};

inline Play search_play(const Seat& seat) {
  return Search(seat).best_play();
}

}  // namespace stocks

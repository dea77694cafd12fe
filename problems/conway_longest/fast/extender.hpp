// From long games of m cards to long games of m + 1, by the cut that EDITORIAL.md proves. Cards and
// places count from 0 here, so a game ends with card 0 on top, and the new card is card m.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "rows.hpp"

namespace longest {

// Its end is carried along, so that no game is played twice.
template <typename Row>
struct Game {
  Row start;
  Row end;
  unsigned seen;  // Bit k is set if card k comes to the top, for k >= 1.
  int steps;
};

template <typename Row>
using Games = std::vector<Game<Row>>;

template <typename Row>
using GameSink = std::function<void(const Games<Row>&)>;

// No game of these sizes takes this many steps.
constexpr int kStepsLimit = 256;

// Entry d: if the bits of the cards in place come to less, d more steps cannot be undone.
using Reach = std::array<unsigned, kStepsLimit>;

// `maxima` has the most steps for 0, 1, 2 and more cards, as far as they are known.
inline Reach reach_of(const std::vector<int>& maxima) {
  Reach reach;
  reach.fill(2);
  for (std::size_t cards = 2; cards < maxima.size(); ++cards) {
    std::fill(reach.begin() + maxima[cards] + 1, reach.end(), 1U << cards);
  }
  return reach;
}

// Some part of every game has half of its steps. Asking for a larger share is quicker, and loses
// games.
constexpr double kHalf = 0.5;

// The games of `size` cards that are wanted. The bar may rise at any time, from any thread.
struct Goal {
  int size;
  const std::atomic<int>* bar;  // The steps that the games of the whole search must take.
  double cut = kHalf;           // The share of a game that its longer part must have.
  double share = 1;             // Of the bar.

  int least() const { return static_cast<int>(bar->load(std::memory_order_relaxed) * share); }
  Goal smaller() const { return {size - 1, bar, cut, share * cut}; }
};

// Each longer game is found once, from the longer of its two parts, or from the first if they tie.
//
// The processor cannot guess how long a game will be. So the games of a group all take one step
// before any takes two, and a word's bits, rather than branches, say which of them go on.
template <typename Row, typename LongerRow>
class Extender {
 public:
  Extender(Goal goal, const Reach& reach, GameSink<LongerRow> next)
      : goal_(goal), size_(goal.size - 1), reach_(reach), next_(std::move(next)) {}

  void operator()(const Games<Row>& games) {
    for (std::size_t first = 0; first < games.size(); first += kBatch) {
      const Game<Row>* const batch = &games[first];
      const auto count = static_cast<unsigned>(std::min(kBatch, games.size() - first));
      follow_the_bar();
      for (unsigned index = 0; index < count; ++index) {
        if (batch[index].steps + 1 >= least_) add_nearly_unchanged(batch[index]);
      }
      go_forward(batch, count);
      go_backward(batch, count);
      pass_on();
    }
  }

 private:
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kWidest = 4096;  // The most walks that go back together.
  static constexpr std::size_t kGroup = 64;
  using Members = std::uint64_t;  // Of a group.

  static Members first_of_group(std::size_t count) {
    return count >= kGroup ? ~Members{0} : (Members{1} << count) - 1;
  }
  static Members member_if(bool condition, Members left) {
    return left & (0 - left) & (condition ? ~Members{0} : 0);
  }

  // A longer game on its way: its top m places, and the game of the batch that it comes from.
  struct Walk {
    Row row;
    unsigned seen;
    int steps;
    unsigned source;
    unsigned choices;  // Going forward, the bottom card. Going backward, the steps left to undo.
  };
  using Walks = std::vector<Walk>;

  static Walk* with_room(Walks& walks, std::size_t count) {
    if (walks.size() < count) walks.resize(2 * count);
    return walks.data();
  }

  void pass_on() {
    next_(found_);
    found_.clear();
  }

  unsigned new_card_bit() const { return 1U << size_; }
  unsigned moving_cards() const { return new_card_bit() - 2; }  // All but card 0.

  LongerRow over(const Row& row, int bottom) const {
    return static_cast<LongerRow>(row).with(size_, bottom);
  }

  // A first part under its real names: what it calls card 0 is the new card, and `bottom` is 0.
  Row with_real_names(const Row& row, int bottom) const {
    return row.renamed(0, size_).renamed(bottom, 0);
  }

  // The top m places after all m + 1 are reversed. The top card goes out, and `bottom` comes in.
  Row turned_over(const Row& row, int bottom) const {
    return row.reversed_under_top(size_ - 1).with(0, bottom);
  }

  // The new card never comes up, or it does and turns up card 0.
  void add_nearly_unchanged(const Game<Row>& game) {
    const LongerRow end = over(turned_over(game.end, 0), size_);
    found_.push_back(
        {over(game.start.renamed(0, size_), 0), end, game.seen | new_card_bit(), game.steps + 1});
    if (game.steps < least_) return;
    for (unsigned unseen = (~game.seen & moving_cards()) | new_card_bit(); unseen != 0;
         unseen &= unseen - 1) {
      const int bottom = lowest_bit(unseen);
      const LongerRow start = over(game.start.renamed(bottom, size_), bottom);
      found_.push_back(
          {start, over(game.end.renamed(bottom, size_), bottom), game.seen, game.steps});
    }
  }

  // Takes each game as a first part, with each bottom card that it does not see, and plays on.
  void go_forward(const Game<Row>* games, unsigned count) {
    Walk* const walks = with_room(walks_, count * static_cast<std::size_t>(size_));
    std::size_t playing = 0;
    for (unsigned index = 0; index < count; ++index) {
      const Game<Row>& first = games[index];
      const unsigned bottoms = 2 * first.steps + 1 >= least_ ? ~first.seen & moving_cards() : 0;
      for (unsigned left = bottoms; left != 0; left &= left - 1) {
        const int bottom = lowest_bit(left);
        const Row row = turned_over(with_real_names(first.end, bottom), bottom);
        walks[playing++] = {row, first.seen | new_card_bit(), first.steps + 1, index,
                            static_cast<unsigned>(bottom)};
      }
    }
    for (std::size_t group = 0; group < playing; group += kGroup) {
      play_out(walks + group, first_of_group(playing - group));
    }
    for (const Walk* walk = walks; walk != walks + playing; ++walk) {
      const Game<Row>& first = games[walk->source];
      if (walk->steps < least_ || walk->steps > 2 * first.steps + 1) continue;
      const auto bottom = static_cast<int>(walk->choices);
      const LongerRow start = over(with_real_names(first.start, bottom), bottom);
      found_.push_back({start, over(walk->row, size_), walk->seen, walk->steps});
    }
  }

  static void play_out(Walk* group, Members playing) {
    while (playing != 0) {
      for (Members left = std::exchange(playing, 0); left != 0; left &= left - 1) {
        Walk& walk = group[lowest_bit(left)];
        const int top = walk.row.top();
        walk.row = walk.row.reversed(top);
        walk.seen |= 1U << top;
        ++walk.steps;
        playing |= member_if(walk.row.top() != 0, left);
      }
    }
  }

  // Takes each game as a second part, and undoes steps while the first part stays the shorter.
  void go_backward(const Game<Row>* games, unsigned count) {
    Walk* const walks = with_room(deeper_, count);
    std::size_t walking = 0;
    for (unsigned index = 0; index < count; ++index) {
      const Game<Row>& second = games[index];
      if (2 * second.steps < std::max(least_, 1)) continue;
      const Row row = turned_over(second.start, size_);
      walks[walking++] = {row, second.seen | new_card_bit(), second.steps + 1, index,
                          row.in_place() & moving_cards()};
    }
    walk_back(games, walking);
  }

  // Follows the first `walking` of deeper_ to their ends. A nearly sorted deck has millions of
  // earlier ones, so a level that is too wide is taken in pieces.
  void walk_back(const Game<Row>* games, std::size_t walking) {
    std::vector<std::pair<Walks, int>> waiting;
    int first_steps = 0;
    while (walking > 0 || !waiting.empty()) {
      for (; walking > kWidest; walking -= kWidest) {
        const Walk* const end = deeper_.data() + walking;
        waiting.emplace_back(Walks(end - kWidest, end), first_steps);
      }
      if (walking == 0) {
        std::tie(deeper_, first_steps) = std::move(waiting.back());
        waiting.pop_back();
        walking = kWidest;
      }
      walking = undo_a_step(games, walking, first_steps++);
      if (found_.size() > kWidest) pass_on();
    }
  }

  // Adds the walks that are long enough to found_. Replaces those that can find more by all that
  // are one step earlier, and returns their number.
  std::size_t undo_a_step(const Game<Row>* games, std::size_t count, int first_steps) {
    walks_.swap(deeper_);
    std::size_t made = 0;
    for (std::size_t first = 0; first < count; first += kGroup) {
      Walk* const group = &walks_[first];
      const std::size_t size = std::min(kGroup, count - first);
      const int least = least_;
      Members long_enough = 0;
      Members hopeful = 0;
      for (std::size_t index = size; index-- > 0;) {
        const Walk& walk = group[index];
        const bool can_reach = walk.choices >= least_choices_[static_cast<std::size_t>(walk.steps)];
        const bool stays_shorter = walk.steps > 2 * (first_steps + 1);
        long_enough = 2 * long_enough + (walk.steps >= least ? 1 : 0);
        hopeful = 2 * hopeful + ((can_reach ? 1U : 0U) & (stays_shorter ? 1U : 0U));
      }
      for (; long_enough != 0; long_enough &= long_enough - 1) {
        const Walk& walk = group[lowest_bit(long_enough)];
        const Game<Row>& second = games[walk.source];
        const LongerRow start = over(walk.row, second.start.top());
        found_.push_back({start, over(second.end, size_), walk.seen, walk.steps});
      }
      made += undo_each_choice(group, hopeful,
                               with_room(deeper_, made + kGroup * kMostCardsInRow) + made);
    }
    return made;
  }

  std::size_t undo_each_choice(Walk* group, Members choosing, Walk* earlier) const {
    const unsigned moving = moving_cards();
    std::size_t made = 0;
    while (choosing != 0) {
      for (Members left = std::exchange(choosing, 0); left != 0; left &= left - 1) {
        Walk& walk = group[lowest_bit(left)];
        const int card = lowest_bit(walk.choices);
        walk.choices &= walk.choices - 1;
        choosing |= member_if(walk.choices != 0, left);
        const Row row = walk.row.reversed(card);
        earlier[made++] = {row, walk.seen | 1U << card, walk.steps + 1, walk.source,
                           row.in_place() & moving};
      }
    }
    return made;
  }

  void follow_the_bar() {
    const int least = goal_.least();
    if (least == std::exchange(least_, least)) return;
    for (int steps = 0; steps < kStepsLimit; ++steps) {
      least_choices_[static_cast<std::size_t>(steps)] =
          reach_[static_cast<std::size_t>(std::max(least - steps, 0))];
    }
  }

  Goal goal_;
  int size_;  // Of the games that come in, and so the number of the new card.
  Reach reach_;
  int least_ = -1;
  Reach least_choices_{};  // By the steps that a walk has, rather than those that it lacks.
  GameSink<LongerRow> next_;
  Walks walks_;
  Walks deeper_;
  Games<LongerRow> found_;
};

}  // namespace longest

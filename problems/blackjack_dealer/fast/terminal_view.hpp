// The game for a person: drawn cards, results in words and a prompt.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "../../common/card_rank.hpp"
#include "../../common/output.hpp"
#include "../../common/platform.hpp"
#include "../round.hpp"
#include "table.hpp"

namespace blackjack {

using cardjudge::terminal_takes_utf8;

class TerminalView {
 public:
  explicit TerminalView(cardjudge::Output& output)
      : output_(output), frame_(terminal_takes_utf8() ? kBoxFrame : kAsciiFrame) {}

  void show_welcome() {
    output_ << "Blackjack. Get closer to 21 than the dealer, without passing it.\n"
               "A two-card 21 pays 3:2, and the dealer stands on 17. Type 'help' for more.\n\n";
  }

  void show_help() {
    output_ << R"(
  bet 10, b 10 or 10   play a round for 5, 10, 15, 20 or 25; Enter bets again
  hit or h             take a card
  stand or s           take no more
  hint                 the better choice, with the expected gain from each
  cash 100             set your cash
  seed 7               take a fresh shoe of six decks, shuffled from that number
  shoe A 10 K 5        deal exactly these cards, top first
  quit                 leave the table

J, Q and K count 10. An ace counts 11 if that keeps you within 21, or else 1.
While an ace counts 11 the total is soft: the next card cannot take it over 21.
Over 21 you lose at once. When you stand, the dealer draws up to 17 or more.
You win your bet if he passes 21 or ends lower, and keep it if you are level.
A two-card 21 wins 1.5 times the bet, even against the dealer's, which beats any
other hand at once. There is no doubling, splitting or insurance.

)";
  }

  void show_prompt(const Table& table) {
    output_ << "Cash " << money_text(table.cash());
    if (table.in_round()) output_ << ", bet " << table.last_bet();
    output_ << " | ";
    const Cents highest = std::min<Cents>(table.cash() / kCentsPerUnit, kHighestBet);
    if (table.in_round()) {
      output_ << "hit (h), stand (s), hint";
    } else if (highest < kBetStep) {
      output_ << "too little to bet: 'cash 100' to refill";
    } else {
      for (int bet = kBetStep; bet <= highest; bet += kBetStep) {
        output_ << (bet == kBetStep ? "bet " : "/") << bet;
      }
      const int last = table.last_bet();
      if (last != 0 && last <= highest) output_ << " (Enter: " << last << ')';
    }
    output_ << " or quit > ";
  }

  void show_seed(std::uint64_t seed) {
    output_ << "To replay this shoe, type: seed " << seed << '\n';
  }

  void show_shuffle() { output_ << "The dealer shuffles the shoe.\n"; }

  // A round that is over is drawn once, by show_result.
  void show_deal(const Round& round) {
    if (round.open()) draw_table(round);
  }
  void show_hit(const Round& round) { show_deal(round); }

  void show_result(const Round& round, Cents change, Cents /*cash*/) {
    constexpr std::array<std::string_view, 7> kHeadlines = {
        "Blackjack!",           "The dealer has blackjack.",    "Bust.", "The dealer busts.",
        "Your hand is higher.", "The dealer's hand is higher.", "Push."};
    draw_table(round);
    output_ << kHeadlines[static_cast<std::size_t>(round.result())];
    if (change == 0) {
      output_ << " You keep your bet.\n\n";
    } else {
      output_ << (change > 0 ? " You win " : " You lose ") << money_text(std::abs(change))
              << ".\n\n";
    }
  }

 private:
  struct Frame {
    std::string_view top, side, back, bottom;
  };
  static constexpr Frame kBoxFrame = {"┌────┐", "│", "░░░░", "└────┘"};
  static constexpr Frame kAsciiFrame = {"+----+", "|", "####", "+----+"};
  static constexpr std::size_t kCardsInRow = 11;  // As many as fit in 80 columns.

  // Nobody draws to 21, so it does not matter whether that is soft.
  static std::string total_text(const Hand& hand) {
    const bool says_soft = hand.value().is_soft() && hand.total() < kBestTotal;
    return (says_soft ? "soft " : "") + std::to_string(hand.total());
  }

  void draw_table(const Round& round) {
    output_ << "\nDealer";
    if (!round.open()) output_ << ": " << total_text(round.dealer());
    draw_hand(round.dealer(), round.open());
    output_ << "You: " << total_text(round.player());
    draw_hand(round.player(), false);
  }

  void draw_hand(const Hand& hand, bool first_face_down) {
    output_ << '\n';
    for (std::size_t first = 0; first < hand.size(); first += kCardsInRow) {
      std::array<std::string, 4> lines;
      for (std::size_t card = first; card < std::min(first + kCardsInRow, hand.size()); ++card) {
        const std::string name(cardjudge::rank_name(hand[card]));
        const std::string gap(4 - name.size(), ' ');
        const bool hidden = first_face_down && card == 0;
        const auto row = [&](const std::string& face) {
          return std::string(frame_.side).append(hidden ? frame_.back : face).append(frame_.side);
        };
        lines[0].append(" ").append(frame_.top);
        lines[1].append(" ").append(row(name + gap));
        lines[2].append(" ").append(row(gap + name));
        lines[3].append(" ").append(frame_.bottom);
      }
      for (const std::string& line : lines) {
        output_ << line << '\n';
      }
    }
  }

  cardjudge::Output& output_;
  Frame frame_;
};

}  // namespace blackjack

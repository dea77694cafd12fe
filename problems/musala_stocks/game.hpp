// The referee: checks a move in the rules' order and applies it. O(1) a move.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "rules.hpp"

namespace stocks {

enum class Reason { kGameOver, kNoShares, kResale, kBankEmpty, kNoCash, kLastMove };

constexpr std::string_view reason_word(Reason reason) {
  constexpr std::array<std::string_view, 6> kWords = {"game-over",  "no-shares", "resale",
                                                      "bank-empty", "no-cash",   "last-move"};
  return kWords[static_cast<std::size_t>(reason)];
}

// Why a move is illegal: it asked for `wanted` shares or money where the rules had `limit`.
struct Fault {
  Reason reason;
  std::size_t company = 0;
  Money wanted = 0;
  Money limit = 0;
};

struct Player {
  PerCompany shares{};
  Money cash = kStartingCash;
};

class Game {
 public:
  explicit Game(int turns) : turns_(turns) { prices_.fill(kStartingPrice); }

  // The turn, from 1, and the player, 0 or 1, of the next move.
  int turn() const { return moves_ / 2 + 1; }
  std::size_t mover() const { return static_cast<std::size_t>(moves_) % 2; }

  bool finished() const { return turn() > turns_; }
  const PerCompany& prices() const { return prices_; }
  const Player& player(std::size_t index) const { return players_[index]; }

  Money worth(std::size_t index) const {
    return players_[index].cash + cost(players_[index].shares);
  }

  std::string_view standing() const {
    if (!finished()) return "unfinished";
    return worth(0) == worth(1) ? "draw" : worth(0) > worth(1) ? "winner 1" : "winner 2";
  }

  // A fault ends the game: after one, only turn() and mover() still mean anything.
  std::optional<Fault> play(const Move& move) {
    if (auto fault = begin_move(move)) return fault;
    return end_move(move);
  }

  std::optional<Fault> begin_move(const Move& move) {
    if (finished()) return Fault{Reason::kGameOver};
    if (auto fault = trade(move.first_trade, PerCompany{})) return fault;
    if (turn() == turns_ && move.first_trade[move.card.rising] > 0) {
      return Fault{Reason::kLastMove, move.card.rising};
    }
    play_card(move.card);
    return std::nullopt;
  }

  std::optional<Fault> end_move(const Move& move) {
    if (auto fault = trade(move.second_trade, move.first_trade)) return fault;
    ++moves_;
    return std::nullopt;
  }

 private:
  Money cost(const PerCompany& shares) const {
    Money total = 0;
    for (std::size_t company = 0; company < kCompanies; ++company) {
      total += Money{shares[company]} * prices_[company];
    }
    return total;
  }

  // `earlier` is the same move's first trade, whose purchases may not be sold again.
  std::optional<Fault> trade(const PerCompany& order, const PerCompany& earlier) {
    Player& trader = players_[mover()];
    for (std::size_t company = 0; company < kCompanies; ++company) {
      const int held = trader.shares[company];
      if (-order[company] > held) return Fault{Reason::kNoShares, company, -order[company], held};
    }
    for (std::size_t company = 0; company < kCompanies; ++company) {
      const int free_to_sell = std::max(trader.shares[company] - earlier[company], 0);
      if (-order[company] > free_to_sell) {
        return Fault{Reason::kResale, company, -order[company], free_to_sell};
      }
    }
    for (std::size_t company = 0; company < kCompanies; ++company) {
      const int bank =
          kSharesPerCompany - players_[0].shares[company] - players_[1].shares[company];
      if (order[company] > bank) return Fault{Reason::kBankEmpty, company, order[company], bank};
    }
    // Sales settle first, so only the net cost has to be covered.
    const Money net_cost = cost(order);
    if (net_cost > trader.cash) return Fault{Reason::kNoCash, 0, net_cost, trader.cash};
    trader.cash -= net_cost;
    for (std::size_t company = 0; company < kCompanies; ++company) {
      trader.shares[company] += order[company];
    }
    return std::nullopt;
  }

  void play_card(const Card& card) {
    prices_ = prices_after(card, prices_);
    // The payout comes first, so that it can cover a penalty.
    const int excess = std::max(prices_[card.rising] - kHighestPrice, 0);
    prices_[card.rising] -= excess;
    for (Player& holder : players_) {
      holder.cash += Money{excess} * holder.shares[card.rising];
    }
    for (std::size_t company = 0; company < kCompanies; ++company) {
      if (prices_[company] >= kLowestPrice) continue;
      prices_[company] = kLowestPrice;
      for (Player& holder : players_) {
        const Money kept = std::min<Money>(holder.shares[company], holder.cash / kPenaltyPerShare);
        holder.cash -= kept * kPenaltyPerShare;
        holder.shares[company] = static_cast<int>(kept);
      }
    }
  }

  int turns_;
  int moves_ = 0;
  PerCompany prices_{};
  std::array<Player, 2> players_{};
};

}  // namespace stocks

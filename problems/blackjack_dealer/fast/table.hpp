// Carries out main.cpp's commands by the rules of round.hpp, and tells a view what happened. A
// refused command throws InputError and changes nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <random>
#include <string>

#include "../../common/errors.hpp"
#include "../round.hpp"
#include "../shoe.hpp"
#include "parse.hpp"

namespace blackjack {

inline std::string money_text(Cents amount) {
  const std::string cents = std::to_string(kCentsPerUnit + amount % kCentsPerUnit);
  return std::to_string(amount / kCentsPerUnit) + "." + cents.substr(1);
}

inline std::uint64_t random_seed() {
  std::random_device device;
  // The clock helps where the device repeats itself, as in older MinGW.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return (std::uint64_t{device()} << 32 | device()) ^ static_cast<std::uint64_t>(now);
}

class Table {
 public:
  Cents cash() const { return cash_; }
  int last_bet() const { return bet_; }  // 0 before the first.
  bool in_round() const { return round_ && round_->open(); }

  // Precondition, for both: a round is in play.
  const Shoe& shoe() const { return *shoe_; }
  const Round& round() const { return *round_; }

  // The bet stays in the cash until the result, so calling a round off costs nothing.
  void call_off_round() { round_.reset(); }

  // Precondition: the command is not kQuit.
  template <typename View>
  void obey(const Command& command, View& view) {
    using cardjudge::InputError;
    const bool is_choice = command.verb == Verb::kHit || command.verb == Verb::kStand;
    if (is_choice != in_round()) {
      throw InputError(is_choice ? "no round is in play; expected a bet first"
                                 : "a round is in play; expected hit or stand");
    }
    switch (command.verb) {
      case Verb::kCash:
        cash_ = static_cast<Cents>(command.number);
        return;
      case Verb::kSeed:
        shoe_.emplace(command.number);
        return;
      case Verb::kShoe:
        shoe_.emplace(command.cards);
        return;
      case Verb::kBet:
        deal(static_cast<int>(command.number), view);
        break;
      case Verb::kHit:
        round_->hit(*shoe_);
        view.show_hit(*round_);
        break;
      default:
        round_->stand(*shoe_);
    }
    if (round_->open()) return;
    const Cents change = gain(round_->result(), bet_);
    cash_ += change;
    view.show_result(*round_, change, cash_);
  }

 private:
  template <typename View>
  void deal(int bet, View& view) {
    if (bet * kCentsPerUnit > cash_) {
      throw cardjudge::InputError("a bet of " + std::to_string(bet) +
                                  " is more than the cash; expected at most " + money_text(cash_));
    }
    if (!shoe_) {
      const std::uint64_t seed = random_seed();
      shoe_.emplace(seed);
      view.show_seed(seed);
    }
    if (shoe_->shuffle_if_low()) view.show_shuffle();
    bet_ = bet;
    round_.emplace(*shoe_);
    view.show_deal(*round_);
  }

  Cents cash_ = kStartingCash;
  int bet_ = 0;
  std::optional<Shoe> shoe_;
  std::optional<Round> round_;
};

}  // namespace blackjack

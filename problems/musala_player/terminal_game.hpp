// A game against a person. A refused command throws InputError and changes nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../common/list.hpp"
#include "../common/number.hpp"
#include "../common/output.hpp"
#include "../musala_stocks/explain.hpp"
#include "board.hpp"
#include "conversation.hpp"
#include "search.hpp"

namespace stocks {

class TerminalGame {
 public:
  static constexpr const char* kCommands =
      R"(A turn is trades, one card, and trades again. The higher worth after 10 turns wins.
  buy 3 A, buy all A             sell 2 B, sell all B, sell all
  play 2 B   card 2, with B as its ?      done (or Enter)   end the turn
  undo       start the turn again         hint, help, quit
Prices stay from 10 to 250. Above that the excess is paid out for each share, and below it each
share costs 20. What you buy before the card you cannot sell after it, and on the last turn you may
not buy what your card raises.
)";

  TerminalGame(cardjudge::Output& output, const Hands& hands, std::size_t seat,
               Conversation::Strategy strategy)
      : output_(output),
        strategy_(strategy),
        person_(seat, hands[seat]),
        rival_(1 - seat, hands[1 - seat]) {
    next_turn();
  }

  bool finished() const { return person_.game.finished(); }

  void show_prompt() {
    output_ << "Turn " << person_.game.turn() << " | "
            << (after_card_ ? "buy, sell or done > " : "buy, sell, play or hint > ");
  }

  void obey(std::string_view record) {
    std::vector<std::string_view> words;
    while (!record.empty()) {
      words.push_back(cardjudge::take_item(record));
    }
    const auto is = [&words](std::string_view verb) {
      return cardjudge::is_keyword(words[0], verb);
    };
    if (words.empty()) return after_card_ ? end_turn() : show();
    if (is("buy") || is("sell")) return trade(words, is("buy"));
    if (is("play")) return play_card(words);
    if (words.size() > 1) throw InputError("that is no command; type 'help' for them");
    if (is("done")) return end_turn();
    if (is("hint")) return hint();
    if (!is("undo")) throw InputError("that is no command; type 'help' for them");
    start_turn();
  }

 private:
  using InputError = cardjudge::InputError;

  static std::size_t parse_company(std::string_view word) {
    const std::string strict = strict_spelling(word);
    if (strict.size() == 1 && strict[0] >= 'A' && strict[0] <= 'D')
      return static_cast<std::size_t>(strict[0] - 'A');
    throw InputError(cardjudge::quote(word) + " is not a company; expected A, B, C or D");
  }

  static void require_legal(const std::optional<Fault>& fault) {
    if (fault) throw InputError(explain(*fault));
  }

  const Game& game() const { return after_card_ ? *after_card_ : person_.game; }
  PerCompany& order_in(Move& move) const {
    return after_card_ ? move.second_trade : move.first_trade;
  }

  Hand rest_of_hand() const {
    Hand rest = person_.hand;
    if (after_card_) discard(rest, play_.held);
    return rest;
  }

  void show() {
    output_ << board_text(game(), person_.index, order_in(play_.move)) << hand_text(rest_of_hand())
            << '\n';
  }

  void start_turn() {
    play_ = {};
    after_card_.reset();
    show();
  }

  void trade(const std::vector<std::string_view>& words, bool buys) {
    const bool all = words.size() > 1 && cardjudge::is_keyword(words[1], "all");
    if (words.size() != 3 && (buys || !all || words.size() != 2))
      throw InputError("expected 'buy 3 A', 'sell all A' or 'sell all'");
    Move move = play_.move;
    PerCompany& order = order_in(move);
    const Player& me = game().player(person_.index);
    Money cash = me.cash;
    for (std::size_t company = 0; company < kCompanies; ++company) {
      cash -= Money{order[company]} * game().prices()[company];
    }
    for (std::size_t company = 0; company < kCompanies; ++company) {
      if (words.size() == 3 && company != parse_company(words[2])) continue;
      if (!all) {
        order[company] += (buys ? 1 : -1) * cardjudge::parse_number(words[1], 1, kSharesPerCompany,
                                                                    "a number of shares");
      } else if (buys) {
        order[company] =
            affordable(game(), company, cash + Money{order[company]} * game().prices()[company]);
      } else {
        order[company] = -std::max(
            me.shares[company] - (after_card_ ? std::max(move.first_trade[company], 0) : 0), 0);
      }
    }
    if (order == order_in(play_.move))
      throw InputError(buys ? "you can buy none" : "you have none that you may sell");
    // The card is not known yet, so only the trade's own faults count.
    const auto fault = after_card_ ? Game(game()).end_move(move) : Game(game()).begin_move(move);
    if (fault && fault->reason != Reason::kLastMove) require_legal(fault);
    play_.move = move;
    show();
  }

  void play_card(const std::vector<std::string_view>& words) {
    if (after_card_) throw InputError("you have played this turn's card; type 'done' or 'undo'");
    if (words.size() < 2 || words.size() > 3)
      throw InputError("expected 'play 2 B': a card's number, and the company for its ?");
    Play play = play_;
    play.held = person_.hand[cardjudge::parse_number<std::size_t>(words[1], 1, person_.hand.size(),
                                                                  "one of your cards") -
                             1];
    play.choice = words.size() == 3 ? parse_company(words[2]) : play.held.company;
    if (!play.held.allows(play.choice)) {
      throw InputError(play.held.face == Face::kHundred
                           ? "that card has no ?, so name no company"
                           : "name a company other than " + letter(play.held.company) +
                                 " for that card's ?");
    }
    play.move.card = play.held.with(play.choice);
    Game after = person_.game;
    require_legal(after.begin_move(play.move));
    play_ = play;
    after_card_ = after;
    show();
  }

  void hint() {
    const Play best = after_card_ ? Search(person_).best_ending(play_) : search_play(person_);
    output_ << "Try: ";
    if (order_in(play_.move) != PerCompany{}) output_ << "undo, ";
    if (!after_card_ || play_.move.second_trade != PerCompany{}) {
      const auto place =
          std::find(person_.hand.begin(), person_.hand.end(), best.held) - person_.hand.begin();
      output_ << in_words(best.move.first_trade) << "play " << place + 1;
      output_ << (best.held.face == Face::kHundred ? "" : ' ' + letter(best.choice)) << ", ";
    }
    output_ << in_words(best.move.second_trade) << "done\n";
  }

  void end_turn() {
    if (!after_card_) throw InputError("play a card first");
    person_.see(play_);
    rival_.see(play_);
    next_turn();
  }

  void next_turn() {
    if (!finished() && person_.game.mover() == rival_.index) {
      const Play play = strategy_(rival_);
      person_.see(play);
      rival_.see(play);
      output_ << "\nRival: " << in_words(play.move.first_trade) << "play ["
              << in_words(play.held, letter(play.choice)) << "], "
              << in_words(play.move.second_trade) << "done\n";
    }
    start_turn();
    if (!finished()) return;
    const Money lead = lead_of(person_.game, person_.index);
    output_ << (lead > 0   ? "You win"
                : lead < 0 ? "The rival wins"
                           : "A draw")
            << ", " << person_.game.worth(person_.index) << " to "
            << person_.game.worth(rival_.index) << ".\n";
  }

  cardjudge::Output& output_;
  Conversation::Strategy strategy_;
  Seat person_, rival_;
  Play play_;  // The person's, so far.
  std::optional<Game> after_card_;
};

}  // namespace stocks

// A game against a person. A refused command throws InputError and changes nothing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/output.hpp"
#include "../../musala_stocks/fast/explain.hpp"
#include "board.hpp"
#include "conversation.hpp"
#include "search.hpp"

namespace stocks {

class TerminalGame {
 public:
  static constexpr const char* kCommands =
      R"(A turn is trades, one card, and trades again. Most worth after 10 turns wins.
  buy 3 A, buy all A                     sell 2 B, sell all B, sell all
  play 2 B   card 2, with B as its ?     done (or Enter)   end the turn
  undo       start the turn again        hint, help, quit
A line may hold several commands, as a hint does.
Prices stay from 10 to 250. Above that the excess is paid out for each share,
and below it each share costs 20. What you buy before the card you cannot sell
after it, and on the last turn you may not buy what your card raises.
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

  // A line of commands is obeyed as a whole, or not at all.
  void obey(std::string_view record) {
    std::vector<Words> commands = commands_in(record);
    if (commands.empty()) return after_card_ ? end_turn() : show();
    if (commands.size() == 1 && is_alone(commands[0], "hint")) return hint();
    const bool ends_turn = is_alone(commands.back(), "done");
    if (ends_turn) commands.pop_back();
    const auto before = std::make_pair(play_, after_card_);
    try {
      for (const Words& words : commands) {
        take_step(words);
      }
      ends_turn ? end_turn() : show();
    } catch (const InputError&) {
      std::tie(play_, after_card_) = before;
      throw;
    }
  }

 private:
  using InputError = cardjudge::InputError;
  using Words = std::vector<std::string_view>;

  static bool is_alone(const Words& words, std::string_view verb) {
    return words.size() == 1 && cardjudge::is_keyword(words[0], verb);
  }

  // Each verb starts a command. The label of a hint's line is passed over.
  static std::vector<Words> commands_in(std::string_view record) {
    std::vector<Words> commands;
    while (!record.empty()) {
      const std::string_view word = cardjudge::take_item(record);
      const auto is = [word](std::string_view verb) { return cardjudge::is_keyword(word, verb); };
      if (commands.empty() && (is("try:") || is("or:")) && !record.empty()) continue;
      if (commands.empty() || is("buy") || is("sell") || is("play") || is("undo") || is("done")) {
        commands.emplace_back();
      }
      commands.back().push_back(word);
    }
    return commands;
  }

  void take_step(const Words& words) {
    const auto is = [&words](std::string_view verb) {
      return cardjudge::is_keyword(words[0], verb);
    };
    if (is("buy") || is("sell")) return trade(words, is("buy"));
    if (is("play")) return play_card(words);
    if (is_alone(words, "done")) throw InputError("'done' must come last on its line");
    if (!is_alone(words, "undo")) throw InputError("that is no command; type 'help' for them");
    start_turn();
  }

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
  }

  void trade(const Words& words, bool buys) {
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
  }

  void play_card(const Words& words) {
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
  }

  // The commands that lead from the turn so far to this move.
  std::string commands_for(const Play& play) {
    std::string text = order_in(play_.move) != PerCompany{} ? "undo, " : "";
    if (!after_card_ || !text.empty()) {
      const auto place =
          std::find(person_.hand.begin(), person_.hand.end(), play.held) - person_.hand.begin();
      text += in_words(play.move.first_trade) + "play " + std::to_string(place + 1);
      text += (play.held.face == Face::kHundred ? "" : ' ' + letter(play.choice)) + ", ";
    }
    return text + in_words(play.move.second_trade) + "done";
  }

  void hint() {
    const auto moves = Search(person_).advice(after_card_ ? std::optional(play_) : std::nullopt);
    const auto percent = [](double chance) {
      return std::to_string(std::lround(100 * chance)) + '%';
    };
    output_ << "Try: " << commands_for(moves[0].play) << "\n     That wins "
            << percent(moves[0].chance) << " of " << Search::kTrialGames << " trial games.\n";
    if (moves.size() == 1) return;
    output_ << "Or:  " << commands_for(moves[1].play) << "\n     That is the next best, and wins "
            << percent(moves[1].chance) << ".\n";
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
    show();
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

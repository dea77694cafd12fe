// A game against a person. A refused command throws InputError and changes nothing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/output.hpp"
#include "board.hpp"
#include "conversation.hpp"
#include "refusal.hpp"
#include "search.hpp"

namespace stocks {

class TerminalGame {
 public:
  static constexpr const char* kCommands =
      R"(A turn is trades, one card, and trades again. Most worth after 10 turns wins.
  buy 3 A, buy all A                     sell 2 B, sell all B, sell all
  play 2 B   card 2, with B as its ?     done (or Enter)   end the turn
  undo       start the turn again        hint, help, quit
A card keeps its number. A line may hold several commands, as a hint does.
Prices stay from 10 to 250. Above that the excess is paid out for each share,
and below it each share costs 20. What you buy before the card you cannot sell
after it, and on the last turn you may not buy what your card raises.
)";

  TerminalGame(cardjudge::Output& output, const Hands& hands, std::size_t seat,
               Conversation::Strategy strategy)
      : output_(output),
        strategy_(strategy),
        person_(seat, hands[seat]),
        rival_(1 - seat, hands[1 - seat]),
        hand_(numbered(hands[seat])) {
    next_turn();
  }

  bool finished() const { return person_.game.finished(); }

  void show_prompt() {
    output_ << "Turn " << person_.game.turn() << " | "
            << (turn_.after_card ? "buy, sell or done > " : "buy, sell, play or hint > ");
  }

  // A line of commands is obeyed as a whole, or not at all.
  void obey(std::string_view record) {
    std::vector<Words> commands = commands_in(record);
    if (commands.empty()) return turn_.after_card ? end_turn() : show();
    if (commands.size() == 1 && is_alone(commands[0], "hint")) return hint();
    const bool ends_turn = is_alone(commands.back(), "done");
    if (ends_turn) commands.pop_back();
    const Turn before = turn_;
    try {
      for (const Words& words : commands) {
        take_step(words);
      }
      ends_turn ? end_turn() : show();
    } catch (const InputError&) {
      turn_ = before;
      throw;
    }
  }

 private:
  using InputError = cardjudge::InputError;
  using Words = std::vector<std::string_view>;

  // The person's turn so far.
  struct Turn {
    Play play;
    std::size_t card_number = 0;  // Once a card is played.
    std::optional<Game> after_card;
  };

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
    turn_ = {};
  }

  static std::size_t parse_company(std::string_view word) {
    const std::string strict = strict_spelling(word);
    if (strict.size() == 1 && strict[0] >= 'A' && strict[0] <= 'D')
      return static_cast<std::size_t>(strict[0] - 'A');
    throw InputError(cardjudge::quote(word) + " is not a company; expected A, B, C or D");
  }

  const Game& game() const { return turn_.after_card ? *turn_.after_card : person_.game; }

  // The trade that buying and selling now go into.
  PerCompany& open_trade(Move& move) const {
    return turn_.after_card ? move.second_trade : move.first_trade;
  }

  Holdings holdings() { return holdings_after(game(), person_.index, open_trade(turn_.play.move)); }

  void show() {
    NumberedHand hand = hand_;
    std::optional<LastCard> last_card = last_card_;
    if (turn_.after_card) {
      hand.erase(turn_.card_number);
      last_card = LastCard{person_.game.prices(), "your"};
    }
    output_ << board_text(game(), person_.index, holdings(), last_card) << '\n'
            << rival_cards_text(rival_cards_) << hand_text(hand) << '\n';
  }

  void trade(const Words& words, bool buys) {
    const bool all = words.size() > 1 && cardjudge::is_keyword(words[1], "all");
    if (all && !buys && words.size() == 2) return sell_everything();
    if (words.size() != 3)
      throw InputError("expected 'buy 3 A', 'buy all A', 'sell 3 A', 'sell all A' or 'sell all'");
    const std::size_t company = parse_company(words[2]);
    // If `all` is none, ask for one share, so that the referee names the rule in the way.
    const int shares =
        all ? std::max(buys ? most_to_buy(company) : most_to_sell(company), 1)
            : cardjudge::parse_number(words[1], 1, kSharesPerCompany, "a number of shares");
    add_to_trade(company, buys ? shares : -shares);
  }

  int most_to_buy(std::size_t company) {
    const Holdings now = holdings();
    return static_cast<int>(
        std::min<Money>(now.bank[company], now.cash / game().prices()[company]));
  }

  int most_to_sell(std::size_t company) {
    const int kept = turn_.after_card ? std::max(turn_.play.move.first_trade[company], 0) : 0;
    return std::max(holdings().shares[company] - kept, 0);
  }

  void sell_everything() {
    const PerCompany held = holdings().shares;
    if (held == PerCompany{}) throw InputError("you hold no shares");
    for (std::size_t company = 0; company < kCompanies; ++company) {
      add_to_trade(company, -most_to_sell(company));
    }
    if (holdings().shares == held) throw InputError(kBoughtBeforeCard);
  }

  void add_to_trade(std::size_t company, int shares) {
    Move move = turn_.play.move;
    open_trade(move)[company] += shares;
    Game trial = game();
    const auto fault = turn_.after_card ? trial.end_move(move) : trial.begin_move(move);
    // The rule for the last move depends on the card, which is not known yet.
    if (fault && fault->reason != Reason::kLastMove) {
      throw InputError(refusal(*fault, move, holdings()));
    }
    turn_.play.move = move;
  }

  void play_card(const Words& words) {
    if (turn_.after_card)
      throw InputError("you have played this turn's card; type 'done' or 'undo'");
    if (words.size() < 2 || words.size() > 3)
      throw InputError("expected 'play 2 B': a card's number, and the company for its ?");
    const auto number =
        cardjudge::parse_number<std::size_t>(words[1], 1, kDefaultTurns, "one of your cards");
    if (hand_.count(number) == 0) {
      throw InputError("you have already played card " + std::to_string(number));
    }
    Play play = turn_.play;
    play.held = hand_.at(number);
    play.choice = words.size() == 3 ? parse_company(words[2]) : play.held.company;
    if (!play.held.allows(play.choice)) {
      throw InputError(play.held.face == Face::kHundred
                           ? "that card has no ?, so name no company"
                           : "name a company other than " + letter(play.held.company) +
                                 " for the ? on that card");
    }
    play.move.card = play.held.with(play.choice);
    Game after_card = person_.game;
    if (const auto fault = after_card.begin_move(play.move)) {
      throw InputError(refusal(*fault, play.move, holdings()));
    }
    turn_ = {play, number, after_card};
  }

  // Precondition: the hand has the card.
  std::size_t number_of(const HeldCard& card) const {
    if (turn_.after_card && turn_.play.held == card) return turn_.card_number;  // Not its twin's.
    const auto is_it = [&card](const auto& entry) { return entry.second == card; };
    return std::find_if(hand_.begin(), hand_.end(), is_it)->first;
  }

  // The commands that lead from the turn so far to this move.
  std::string commands_for(const Play& play) {
    std::string text = open_trade(turn_.play.move) != PerCompany{} ? "undo, " : "";
    if (!turn_.after_card || !text.empty()) {
      text += in_words(play.move.first_trade) + "play " + std::to_string(number_of(play.held));
      text += (play.held.face == Face::kHundred ? "" : ' ' + letter(play.choice)) + ", ";
    }
    return text + in_words(play.move.second_trade) + "done";
  }

  void hint() {
    const auto moves =
        Search(person_).advice(turn_.after_card ? std::optional(turn_.play) : std::nullopt);
    const auto percent = [](double chance) {
      return std::to_string(std::lround(100 * chance)) + '%';
    };
    output_ << "Try: " << commands_for(moves[0].play) << "\n     That wins "
            << percent(moves[0].chance) << " of " << Search::kTrialGames << " trial games.\n";
    if (moves.size() == 1) return;
    output_ << "Or:  " << commands_for(moves[1].play) << "\n     That is the next best, and wins "
            << percent(moves[1].chance) << ".\n";
  }

  void make(const Play& play, const char* owner) {
    last_card_ = LastCard{person_.game.prices(), owner};
    person_.see(play);
    rival_.see(play);
  }

  void end_turn() {
    if (!turn_.after_card) throw InputError("play a card first");
    make(turn_.play, "your");
    hand_.erase(turn_.card_number);
    next_turn();
  }

  void next_turn() {
    if (!finished() && person_.game.mover() == rival_.index) {
      const Play play = strategy_(rival_);
      make(play, "the rival's");
      rival_cards_.push_back(play.held);
      output_ << "\nRival: " << in_words(play.move.first_trade) << "play ["
              << in_words(play.held, letter(play.choice)) << "], "
              << in_words(play.move.second_trade) << "done\n";
    }
    turn_ = {};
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
  NumberedHand hand_;  // The person's, at the start of the turn.
  Hand rival_cards_;   // Those that the rival has played.
  std::optional<LastCard> last_card_;
  Turn turn_;
};

}  // namespace stocks

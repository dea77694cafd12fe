// Playing the Stock Game: go all in on the company that a card raises, but prefer the card that
// leaves the rival nothing cheap to buy, and hold as little as possible. O(cards) a move.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <limits>
#include <sstream>
#include <string>

#include "greedy.hpp"
#include "protocol.hpp"

using namespace stocks;

Money value_of(const Play& play, const Game& after) {
  const std::size_t seat = after.mover(), rising = play.move.card.rising;
  int rival_can_buy = 0;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    rival_can_buy = std::max(rival_can_buy, affordable(after, company, after.worth(1 - seat)));
  }
  const Money exposed = Money{play.move.first_trade[rising]} * after.prices()[rising];
  const Money pays_more_later = play.move.card.kind == CardKind::kDouble ? 500 : 0;
  return lead_of(after, seat) - Money{150} * rival_can_buy - exposed / 2 - pays_more_later;
}

// Chooses a move, and takes its card from the hand.
Play choose(const Game& game, Hand& hand) {
  Play best;
  Game after = game;
  Money highest = std::numeric_limits<Money>::min();
  for_each_all_in(game, hand, [&](const Play& play, const Game& next) {
    if (value_of(play, next) <= highest) return;
    highest = value_of(play, next);
    best = play;
    after = next;
  });
  discard(hand, best.held);
  best.move.second_trade = second_trade(after, best.move, 0);

  // The last turn forbids buying what its card raises, so that is bought now.
  Money most = 0;
  for (std::size_t choice = 0; hand.size() == 1 && choice < kCompanies; ++choice) {
    if (!hand[0].allows(choice)) continue;
    const Card last = hand[0].with(choice);
    const PerCompany trade = second_trade(after, best.move, 1U << last.rising);
    const int rise = prices_after(last, after.prices())[last.rising] - after.prices()[last.rising];
    if (Money{trade[last.rising]} * rise > most) best.move.second_trade = trade;
    most = std::max(most, Money{trade[last.rising]} * rise);
  }
  return best;
}

bool read_hand(std::istream& words, Hand& hand) {
  const Hand kinds = every_kind_of_card();
  for (std::string name; words >> name;) {
    const auto card = std::find_if(kinds.begin(), kinds.end(),
                                   [&](const HeldCard& each) { return each.name() == name; });
    if (card == kinds.end()) return false;
    hand.push_back(*card);
  }
  return hand.size() == kDefaultTurns;
}

bool follow_rival(std::string line, Game& game) {
  static const auto cards = cards_by_name();
  std::replace_if(
      line.begin(), line.end(), [](char each) { return each == '(' || each == ',' || each == ')'; },
      ' ');
  std::istringstream words(line);
  const auto read = [&words](PerCompany& trade) {
    return std::all_of(trade.begin(), trade.end(), [&words](int& shares) {
      return words >> shares && shares >= -kLargestTrade && shares <= kLargestTrade;
    });
  };
  Move move;
  std::string name;
  if (!(words >> name) || name != "rival" || !read(move.first_trade)) return false;
  if (!(words >> name) || cards.count(name) == 0 || !read(move.second_trade) || words >> name)
    return false;
  move.card = cards.at(name);
  return !game.play(move);
}

std::string word_after(const std::string& word, const Game& game, std::size_t seat) {
  if (word == "game") return "hand";
  if (word == "result") return "game";
  return game.finished() ? "result" : game.mover() == seat ? "turn" : "rival";
}

int main() {
  Game game(kDefaultTurns);
  Hand hand;
  std::size_t seat = 0;
  std::string line, word, expected = "game";
  for (int number = 1; std::getline(std::cin, line); ++number) {
    line.erase(line.find_last_not_of(" \r") + 1);
    std::istringstream words(line);
    if (!(words >> word)) continue;
    if (word == "game") {
      seat = line == "game 1" ? 0 : 1;
      game = Game(kDefaultTurns);
    }
    const auto fits = [&] {
      if (word == "game") return line == "game 1" || line == "game 2";
      if (word == "hand") return read_hand(words, hand);
      if (word == "rival") return follow_rival(line, game);
      return line == (word == "turn" ? turn_line(game) : result_line(game, seat));
    };
    if (word != expected || !fits()) {
      std::cerr << "line " << number << ": expected a '" << expected
                << "' line that fits the game\n";
      return 2;
    }
    if (word == "turn") {
      const Play play = choose(game, hand);
      game.play(play.move);
      std::cout << move_line(play) << std::endl;
    }
    expected = word_after(word, game, seat);
  }
}

// The game as a person sees it: the board, the hand, and moves in plain words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>

#include "greedy.hpp"

namespace stocks {

inline std::string letter(std::size_t company) {
  return {"ABCD"[company]};
}

inline std::string in_words(const HeldCard& card, const std::string& other = "?") {
  const std::string own = letter(card.company);
  switch (card.face) {
    case Face::kHundred:
      return own + " +100, the rest -10";
    case Face::kDouble:
      return own + " doubles, " + other + " halves";
    case Face::kHalf:
      return other + " doubles, " + own + " halves";
    case Face::kSixty:
      return own + " +60, " + other + " -30";
    case Face::kFifty:
      break;
  }
  return other + " +40, " + own + " -50";
}

// Sales first, each followed by a comma.
inline std::string in_words(const PerCompany& trade) {
  std::string sales, purchases;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    const int shares = trade[company];
    if (shares < 0) sales += "sell " + std::to_string(-shares) + ' ' + letter(company) + ", ";
    if (shares > 0) purchases += "buy " + std::to_string(shares) + ' ' + letter(company) + ", ";
  }
  return sales + purchases;
}

inline std::string padded(const std::string& text, int width) {
  std::array<char, 64> cell{};
  std::snprintf(cell.data(), cell.size(), "%*s", width, text.c_str());
  return cell.data();
}

// `pending` is a trade of the person's that the game has not had yet.
inline std::string board_text(const Game& game, std::size_t seat, const PerCompany& pending) {
  std::string head = "\n      ", prices = "Price ", bank = "Bank  ", own = "You   ",
              rival = "Rival ";
  Money cash = game.player(seat).cash;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    const auto cell = [](int number) { return padded(std::to_string(number), 6); };
    head += padded(letter(company), 6);
    prices += cell(game.prices()[company]);
    bank += cell(in_bank(game, company) - pending[company]);
    own += cell(game.player(seat).shares[company] + pending[company]);
    rival += cell(game.player(1 - seat).shares[company]);
    cash -= Money{pending[company]} * game.prices()[company];
  }
  const auto money = [&game](Money own_cash, std::size_t owner) {
    return padded(std::to_string(own_cash), 9) + padded(std::to_string(game.worth(owner)), 9) +
           '\n';
  };
  return head + "     Cash    Worth\n" + prices + '\n' + bank + '\n' + own + money(cash, seat) +
         rival + money(game.player(1 - seat).cash, 1 - seat);
}

inline std::string hand_text(const Hand& hand) {
  std::string text = "\n";
  for (std::size_t place = 0; place < hand.size(); ++place) {
    const bool ends_row = place % 2 == 1 || place + 1 == hand.size();
    text += padded(std::to_string(place + 1), 3) + "  " +
            padded(in_words(hand[place]), ends_row ? 0 : -24) + (ends_row ? "\n" : "");
  }
  return text;
}

}  // namespace stocks

// The game as a person sees it: the board, the hand, and moves in plain words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <vector>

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

// What the person and the bank hold, with a trade that the game has not had yet.
struct Holdings {
  PerCompany shares{};
  PerCompany bank{};
  Money cash = 0;
};

inline Holdings holdings_after(const Game& game, std::size_t seat, const PerCompany& trade) {
  Holdings holdings{game.player(seat).shares, {}, game.player(seat).cash};
  for (std::size_t company = 0; company < kCompanies; ++company) {
    holdings.shares[company] += trade[company];
    holdings.bank[company] = in_bank(game, company) - trade[company];
    holdings.cash -= Money{trade[company]} * game.prices()[company];
  }
  return holdings;
}

// The latest card, which led from these prices to the game's.
struct LastCard {
  PerCompany prices_before;
  const char* owner;
};

constexpr int kCompanyWidth = 6;

inline std::string cells_of(const PerCompany& numbers) {
  std::string cells;
  for (const int number : numbers) {
    cells += padded(std::to_string(number), kCompanyWidth);
  }
  return cells;
}

inline std::string change_row(const Game& game, const LastCard& card) {
  std::string row = "Change";
  for (std::size_t company = 0; company < kCompanies; ++company) {
    const int change = game.prices()[company] - card.prices_before[company];
    row += padded((change > 0 ? "+" : "") + std::to_string(change), kCompanyWidth);
  }
  return row + "     by " + card.owner + " card\n";
}

inline std::string board_text(const Game& game, std::size_t seat, const Holdings& holdings,
                              const std::optional<LastCard>& last_card) {
  const auto money = [&game](Money cash, std::size_t owner) {
    return padded(std::to_string(cash), 9) + padded(std::to_string(game.worth(owner)), 9) + '\n';
  };
  const Player& rival = game.player(1 - seat);
  std::string text = "\n           A     B     C     D     Cash    Worth\n";
  text += "Price " + cells_of(game.prices()) + '\n';
  if (last_card) text += change_row(game, *last_card);
  text += "Bank  " + cells_of(holdings.bank) + '\n';
  text += "You   " + cells_of(holdings.shares) + money(holdings.cash, seat);
  text += "Rival " + cells_of(rival.shares) + money(rival.cash, 1 - seat);
  return text;
}

inline std::string in_two_columns(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t place = 0; place < items.size(); ++place) {
    const bool ends_row = place % 2 == 1 || place + 1 == items.size();
    text += ends_row ? items[place] + '\n' : padded(items[place], -29);
  }
  return text;
}

// The person's cards, by the numbers from 1 that they keep for the whole game.
using NumberedHand = std::map<std::size_t, HeldCard>;

inline NumberedHand numbered(const Hand& dealt) {
  NumberedHand hand;
  for (std::size_t place = 0; place < dealt.size(); ++place) {
    hand.emplace(place + 1, dealt[place]);
  }
  return hand;
}

inline std::string hand_text(const NumberedHand& hand) {
  if (hand.empty()) return "";
  std::vector<std::string> items;
  for (const auto& [number, card] : hand) {
    items.push_back(padded(std::to_string(number), 3) + "  " + in_words(card));
  }
  return "Your cards:\n" + in_two_columns(items);
}

// Each card is shown as it was dealt, with its ?, since that tells what the piles have left.
inline std::string rival_cards_text(const Hand& played) {
  if (played.empty()) return "";
  std::vector<std::string> items;
  for (const HeldCard& card : played) {
    items.push_back("    [" + in_words(card) + ']');
  }
  return "The rival has played:\n" + in_two_columns(items);
}

}  // namespace stocks

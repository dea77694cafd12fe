// From a line of text to a move or the start of a game, in linear time.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../rules.hpp"

namespace stocks {

// Removes `prefix` from `text`, if it is there.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes a card in its strict spelling from the start of `text`. The companies may be the same.
inline bool take_plain_card(std::string_view& text, Card& card) {
  const auto take_company = [&text](std::size_t& company) {
    if (text.empty() || text.front() < 'A' || text.front() > 'D') return false;
    company = static_cast<std::size_t>(text.front() - 'A');
    text.remove_prefix(1);
    return true;
  };
  const auto take_rest = [&](CardKind kind, std::size_t& first, std::string_view middle,
                             std::size_t& second) {
    card.kind = kind;
    return take_company(first) && take_prefix(text, middle) && take_company(second);
  };
  std::size_t& up = card.rising;
  std::size_t& down = card.falling;
  if (take_prefix(text, "2x_")) return take_rest(CardKind::kDouble, up, "_1/2_", down);
  if (take_prefix(text, "1/2_")) return take_rest(CardKind::kDouble, down, "_2x_", up);
  if (take_prefix(text, "60_")) return take_rest(CardKind::kSixty, up, "_30_", down);
  if (take_prefix(text, "30_")) return take_rest(CardKind::kSixty, down, "_60_", up);
  if (take_prefix(text, "40_")) return take_rest(CardKind::kForty, up, "_50_", down);
  if (take_prefix(text, "50_")) return take_rest(CardKind::kForty, down, "_40_", up);
  card = Card{CardKind::kHundred};
  return take_prefix(text, "100_") && take_company(up) && take_prefix(text, "_10_3");
}

inline bool names_one_company_twice(const Card& card) {
  return card.kind != CardKind::kHundred && card.rising == card.falling;
}

// Undoes letter case, Cyrillic look-alikes and leading zeros.
inline std::string strict_spelling(std::string_view card) {
  std::string strict;
  while (!card.empty()) {
    const char32_t code = cardjudge::to_lower(cardjudge::take_character(card));
    if (code == '0' && (strict.empty() || !cardjudge::is_digit(strict.back()))) continue;
    constexpr std::u32string_view kTyped = U"abcd\u0430\u0432\u0441\u0445";
    constexpr std::string_view kMeant = "ABCDABCx";
    const std::size_t letter = kTyped.find(code);
    if (letter != std::u32string_view::npos) {
      strict += kMeant[letter];
    } else {
      strict += code < 0x80 ? static_cast<char>(code) : '?';
    }
  }
  return strict;
}

inline Card parse_card(std::string_view text) {
  using namespace cardjudge;
  const std::string strict = strict_spelling(text);
  std::string_view rest = strict;
  Card card;
  if (!take_plain_card(rest, card) || !rest.empty()) {
    throw InputError(quote(text) +
                     " is not a card; expected 100_X_10_3, 2x_X_1/2_Y, 60_X_30_Y or 40_X_50_Y,"
                     " with X and Y from A to D");
  }
  if (names_one_company_twice(card)) {
    throw InputError(quote(text) + " names one company twice; expected two different companies");
  }
  return card;
}

inline PerCompany parse_trade(std::string_view text) {
  using namespace cardjudge;
  PerCompany trade{};
  std::size_t count = 0;
  for (std::string_view items = open_list(text); !items.empty(); ++count) {
    const std::string_view item = take_item(items);
    std::string_view digits = item;
    const bool sale = take_prefix(digits, "-") || take_prefix(digits, "\xE2\x88\x92");  // U+2212
    if (!sale) take_prefix(digits, "+");
    const auto shares = to_number(digits);
    if (!shares || *shares > kLargestTrade) {
      throw InputError(
          quote(item) +
          " is not a number of shares; expected a whole number from -1000000 to 1000000");
    }
    if (count < kCompanies) trade[count] = (sale ? -1 : 1) * static_cast<int>(*shares);
  }
  if (count != kCompanies) {
    throw InputError("the trade " + quote(text) + " has " + std::to_string(count) +
                     " numbers; expected 4, for A to D");
  }
  return trade;
}

inline Move parse_move(std::string_view record) {
  using namespace cardjudge;
  const auto wrong_shape = [record] {
    return InputError(quote(record) +
                      " is not a move; expected (A,B,C,D)(CARD)(A,B,C,D) or 'game [TURNS]'");
  };
  std::string_view rest = unquote(record);
  std::array<std::string_view, 3> parts;
  for (std::string_view& part : parts) {
    const std::size_t closer = rest.find(')');
    if (closer == std::string_view::npos || rest.rfind('(', closer) != 0) throw wrong_shape();
    part = trim(rest.substr(1, closer - 1));
    rest = trim(rest.substr(closer + 1));
  }
  if (!rest.empty()) throw wrong_shape();
  return {parse_trade(parts[0]), parse_card(parts[1]), parse_trade(parts[2])};
}

// The number of turns, if the record starts a game.
inline std::optional<int> parse_game_line(std::string_view record) {
  using namespace cardjudge;
  std::string_view rest = unquote(record);
  if (!is_keyword(take_item(rest), "game")) return std::nullopt;
  if (rest.empty()) return kDefaultTurns;
  std::string_view turns = only_item(rest, "a number of turns from 1 to 1000");
  take_prefix(turns, "+");
  return parse_number(turns, 1, kMostTurns, "a number of turns");
}

// Removes four numbers of one or two digits, with their commas and the closing bracket.
inline bool take_plain_trade(std::string_view& text, PerCompany& trade) {
  using cardjudge::is_digit;
  for (std::size_t company = 0; company < kCompanies; ++company) {
    if (text.empty()) return false;
    const bool sale = text.front() == '-';
    text.remove_prefix(sale ? 1 : 0);
    if (text.size() < 2 || !is_digit(text[0])) return false;
    int shares = text[0] - '0';
    if (text.size() > 2 && is_digit(text[1])) {
      shares = shares * 10 + (text[1] - '0');
      text.remove_prefix(1);
    }
    if (text[1] != (company + 1 < kCompanies ? ',' : ')')) return false;
    text.remove_prefix(2);
    trade[company] = sale ? -shares : shares;
  }
  return true;
}

// The fast twin of parse_move. It takes a raw line, and declines all but a valid one in the strict
// form.
inline bool read_strict_move(std::string_view line, Move& move) {
  return take_prefix(line, "(") && take_plain_trade(line, move.first_trade) &&
         take_prefix(line, "(") && take_plain_card(line, move.card) && take_prefix(line, ")(") &&
         take_plain_trade(line, move.second_trade) && line.empty() &&
         !names_one_company_twice(move.card);
}

}  // namespace stocks

// From a line of text to a command, in linear time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/rank.hpp"
#include "../round.hpp"

namespace blackjack {

enum class Verb { kCash, kSeed, kShoe, kBet, kHit, kStand, kQuit };

struct Command {
  Verb verb = Verb::kQuit;
  std::uint64_t number = 0;  // The cash in cents, the seed or the bet.
  Ranks cards = {};
  bool has_cyrillic_t = false;
};

inline std::uint64_t parse_cents(std::string_view text) {
  using namespace cardjudge;
  const std::size_t point = text.find('.');
  const std::string_view decimals = point == std::string_view::npos ? "0" : text.substr(point + 1);
  const auto units = to_number(text.substr(0, point));
  const auto fraction = to_number(decimals);
  if (!units || !fraction || decimals.size() > 2 || *units > kMostCash ||
      (*units == kMostCash && *fraction != 0)) {
    throw InputError(
        quote(text) +
        " is not an amount of cash; expected 0 to 1000000000, with up to two decimals");
  }
  return *units * kCentsPerUnit + *fraction * (decimals.size() == 1 ? 10 : 1);
}

inline std::optional<std::uint64_t> to_bet(std::string_view text) {
  const auto bet = cardjudge::to_number(text);
  return bet && is_bet(*bet) ? bet : std::nullopt;
}

inline Command parse_shoe(std::string_view list) {
  using namespace cardjudge;
  Command command{Verb::kShoe};
  for (std::string_view items = open_list(list); !items.empty();) {
    const std::string_view item = take_item(items);
    command.cards.push_back(static_cast<std::uint8_t>(parse_rank(item)));
    command.has_cyrillic_t |= is_cyrillic_t(item);
  }
  if (command.cards.empty()) throw InputError("the shoe has no cards; expected 'shoe RANK...'");
  return command;
}

inline Command parse_command(std::string_view record) {
  using namespace cardjudge;
  std::string_view rest = unquote(record);
  const std::string_view word = take_item(rest);
  const auto is = [word](std::string_view keyword) { return is_keyword(word, keyword); };
  const auto alone = [&](Verb verb) {
    if (!rest.empty())
      throw InputError(quote(rest) + " follows " + quote(word) + "; expected nothing");
    return Command{verb};
  };
  if (is("hit") || is("h")) return alone(Verb::kHit);
  if (is("stand") || is("s")) return alone(Verb::kStand);
  if (is("quit")) return alone(Verb::kQuit);
  if (is("shoe")) return parse_shoe(rest);
  if (is("cash")) return {Verb::kCash, parse_cents(only_item(rest, "an amount such as 1000.50"))};
  if (is("seed")) {
    constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();
    const std::string_view seed = only_item(rest, "a seed such as 42");
    return {Verb::kSeed, parse_number<std::uint64_t>(seed, 0, kLargest, "a seed")};
  }
  if (is("bet")) {
    const std::string_view item = only_item(rest, "a bet of 5, 10, 15, 20 or 25");
    if (const auto bet = to_bet(item)) return {Verb::kBet, *bet};
    throw InputError(quote(item) + " is not a bet; expected 5, 10, 15, 20 or 25");
  }
  throw InputError(quote(word) +
                   " is not a command; expected bet, hit, stand, cash, seed, shoe or quit");
}

// The fast twin of parse_command. It takes a raw line, and declines all but a round's moves in the
// strict form.
inline bool read_strict_command(std::string_view line, Command& command) {
  using namespace std::string_view_literals;
  command.has_cyrillic_t = false;
  if (line.substr(0, 4) == "bet "sv) {
    command.verb = Verb::kBet;
    command.number = to_bet(line.substr(4)).value_or(0);
    return command.number != 0;
  }
  const bool hit = line == "hit"sv || line == "h"sv;
  command.verb = hit ? Verb::kHit : Verb::kStand;
  return hit || line == "stand"sv || line == "s"sv;
}

}  // namespace blackjack

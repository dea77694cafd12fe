// Hands and deals as bridge players write them: AKQ2.T98..765432 is spades, hearts, diamonds and
// clubs. This is the notation of the Deal tag in Portable Bridge Notation 2.1, section 3.4.11.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../../common/text.hpp"
#include "../points.hpp"

namespace bridge {

using CardSet = std::bitset<kDeckSize + 1>;

// North, East, South and West. A hand that is not given is empty.
using Deal = std::array<std::optional<Hand>, 4>;

// With one dot it is more likely a number, as in 3.5.
inline bool looks_like_dotted_hand(std::string_view record) {
  const std::string_view first_word = record.substr(0, record.find_first_of(" ,;"));
  return std::count(first_word.begin(), first_word.end(), '.') >= 2;
}

// Removes the first rank from a suit's cards, and returns its number, from 1 for the ace to 13.
inline std::size_t take_rank(std::string_view& ranks) {
  using namespace cardjudge;
  if (ranks.substr(0, 2) == "10") {
    ranks.remove_prefix(2);
    return 10;
  }
  const std::string_view before = ranks;
  const std::size_t place =
      std::u32string_view(U"a23456789tjqk").find(to_lower(take_character(ranks)));
  if (place != std::u32string_view::npos) return place + 1;
  throw InputError(quote(before.substr(0, before.size() - ranks.size())) +
                   " is not a rank; expected 2 to 9, or the Latin A, K, Q, J or T");
}

// `dealt` holds the cards of the deal's other hands, and gains those of this one.
inline Hand parse_dotted_hand(std::string_view text, CardSet& dealt) {
  using namespace cardjudge;
  constexpr std::array kSuitNames = {"clubs", "diamonds", "hearts", "spades"};
  if (std::count(text.begin(), text.end(), '.') != kSuits - 1) {
    throw InputError(quote(text) + " is not a hand; expected SPADES.HEARTS.DIAMONDS.CLUBS");
  }
  Hand hand{};
  std::size_t count = 0;
  std::string_view rest = text;
  for (std::size_t suit = kSuits; suit-- > 0;) {
    std::string_view ranks = rest.substr(0, rest.find('.'));
    rest.remove_prefix(std::min(ranks.size() + 1, rest.size()));
    if (ranks == "-") continue;  // Some players mark a void.
    for (; !ranks.empty(); ++count) {
      const std::size_t rank = take_rank(ranks);
      const std::size_t card = suit * kSuitSize + rank;
      if (dealt[card]) {
        throw InputError(std::string("the ") + "A23456789TJQK"[rank - 1] + " of " +
                         kSuitNames[suit] + " is repeated; expected each card once");
      }
      dealt[card] = true;
      if (count < kHandSize) hand[count] = static_cast<std::uint8_t>(card);
    }
  }
  if (count != kHandSize) {
    throw InputError("the hand " + quote(text) + " has " + std::to_string(count) +
                     (count == 1 ? " card" : " cards") + "; expected 13");
  }
  return hand;
}

// As in "W:KQT2.AT.J6542.85 - A8654.KQ5.T.QJT6 -": a seat, and four hands clockwise from it.
inline Deal parse_deal(std::string_view text) {
  using namespace cardjudge;
  if (std::any_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; })) {
    throw InputError("the deal has a character outside ASCII; expected ranks, dots and spaces");
  }
  Deal deal;
  text = trim(text);
  if (text.empty() || text == "?") return deal;  // The standard's two ways to give no deal.
  const std::size_t first = std::u32string_view(U"nesw").find(to_lower(char32_t(text[0])));
  if (first == std::u32string_view::npos || text.substr(1, 1) != ":") {
    throw InputError("the deal " + quote(text) + " names no seat; expected N:, E:, S: or W: first");
  }
  CardSet dealt;
  std::size_t hands = 0;
  for (std::string_view rest = trim(text.substr(2)); !rest.empty(); ++hands) {
    const std::string_view hand = rest.substr(0, rest.find(' '));
    rest = trim(rest.substr(hand.size()));
    if (hands < deal.size() && hand != "-") {
      deal[(first + hands) % deal.size()] = parse_dotted_hand(hand, dealt);
    }
  }
  if (hands != deal.size()) {
    throw InputError("the deal has " + std::to_string(hands) + (hands == 1 ? " hand" : " hands") +
                     "; expected 4, with - for one that is not given");
  }
  return deal;
}

}  // namespace bridge

// From a line of text to a checked deck, in linear time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/rank.hpp"
#include "../../common/small_numbers.hpp"
#include "../topswops.hpp"
#include "small_deck.hpp"

namespace topswops {

struct TypedDeck {
  Deck cards;
  std::vector<std::string_view> spellings;  // Each card as it stands in the record.
};

inline int parse_card(std::string_view item) {
  using namespace cardjudge;
  const auto number = to_number(item);
  if (number && *number >= 1 && *number <= kMostCards) return static_cast<int>(*number);
  if (const auto rank = letter_rank(item)) return *rank;
  throw InputError(quote(item) + " is not a card; expected 1 to 1000, or A, T, J, Q or K");
}

inline void require_permutation(const TypedDeck& deck) {
  using namespace cardjudge;
  const Deck& cards = deck.cards;
  const int size = static_cast<int>(cards.size());
  std::vector<bool> seen(cards.size() + 1);
  const auto fault = std::find_if(cards.begin(), cards.end(), [&](int card) {
    if (card > size || seen[static_cast<std::size_t>(card)]) return true;
    seen[static_cast<std::size_t>(card)] = true;
    return false;
  });
  if (fault == cards.end()) return;

  int missing = 1;
  while (std::find(cards.begin(), cards.end(), missing) != cards.end()) {
    ++missing;
  }
  bool involves_t = false;
  for (std::size_t place = 0; place < cards.size(); ++place) {
    involves_t |= cards[place] == *fault && is_either_t(deck.spellings[place]);
  }
  throw InputError("card " + std::to_string(*fault) +
                   (*fault > size ? " is too high" : " is repeated") + " and card " +
                   std::to_string(missing) + " is missing; expected each of 1 to " +
                   std::to_string(size) + " once" + (involves_t ? kTwoLettersT : ""));
}

inline TypedDeck parse_deck(std::string_view record) {
  using namespace cardjudge;
  TypedDeck deck;
  for (std::string_view items = open_list(record); !items.empty();) {
    if (deck.cards.size() == kMostCards) throw InputError("too many cards; expected at most 1000");
    deck.spellings.push_back(take_item(items));
    deck.cards.push_back(parse_card(deck.spellings.back()));
  }
  if (deck.cards.empty()) throw InputError("the deck is empty; expected 1 to 1000 cards");
  require_permutation(deck);
  return deck;
}

// The fast twin of parse_deck. It takes a raw line, and declines all but a valid, small one in the
// strict form.
inline bool read_strict_deck(std::string_view line, SmallDeck& deck) {
  const std::size_t size = cardjudge::read_small_numbers(line, deck.data(), deck.size());
  std::uint64_t seen = 0;
  for (std::size_t place = 0; place < size; ++place) {
    seen |= std::uint64_t{1} << std::min<unsigned>(deck[place], 63);
  }
  return size != 0 && seen == (std::uint64_t{2} << size) - 2;
}

}  // namespace topswops

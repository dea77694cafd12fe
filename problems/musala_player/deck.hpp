// The cards that a player holds. Each has one company printed on it, and the player picks the
// other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "../musala_stocks/fast/card_names.hpp"
#include "../musala_stocks/rules.hpp"

namespace stocks {

enum class Face { kHundred, kDouble, kHalf, kSixty, kFifty };  // What happens to the printed one.

struct HeldCard {
  Face face;
  std::size_t company;

  bool operator==(const HeldCard& other) const {
    return face == other.face && company == other.company;
  }

  bool allows(std::size_t choice) const { return (choice == company) == (face == Face::kHundred); }

  // Precondition: it allows the choice.
  Card with(std::size_t choice) const {
    if (face == Face::kHalf) return {CardKind::kDouble, choice, company};
    if (face == Face::kFifty) return {CardKind::kForty, choice, company};
    if (face == Face::kHundred) return {CardKind::kHundred, company, company};
    return {face == Face::kDouble ? CardKind::kDouble : CardKind::kSixty, company, choice};
  }

  std::string name_with(std::size_t choice) const {
    return card_name(with(choice), face == Face::kHalf);
  }

  std::string name() const {
    const std::size_t other = (company + 1) % kCompanies;
    std::string text = name_with(other);
    std::replace(text.begin(), text.end(), "ABCD"[other], '?');
    return text;
  }
};

using Hand = std::vector<HeldCard>;

inline Hand every_kind_of_card() {
  Hand cards;
  for (const Face face : {Face::kHundred, Face::kDouble, Face::kHalf, Face::kSixty, Face::kFifty}) {
    for (std::size_t company = 0; company < kCompanies; ++company) {
      cards.push_back({face, company});
    }
  }
  return cards;
}

// A move, with the card that it uses up and the company that was picked.
struct Play {
  HeldCard held = {};
  std::size_t choice = 0;
  Move move = {};
};

// Precondition: the hand has the card.
inline void discard(Hand& hand, const HeldCard& card) {
  hand.erase(std::find(hand.begin(), hand.end(), card));
}

}  // namespace stocks

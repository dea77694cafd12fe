// From a line of text to a checked query, in linear time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "../../common/rank.hpp"
#include "cards.hpp"

namespace odds {

enum class Topic { kGame, kDealer, kHand };

struct Query {
  Topic topic = Topic::kGame;
  int decks = 0;
  std::size_t up = 0;
  HandValue hand;
  Counts unseen{};
  bool has_cyrillic_t = false;
};

class QueryParser {
 public:
  static Query parse(std::string_view record) {
    using namespace cardjudge;
    std::string_view rest = unquote(record);
    const std::string_view word = take_item(rest);
    const bool is_game = is_keyword(word, "game");
    const bool is_hand = is_keyword(word, "hand");
    if ((!is_game && !is_hand && !is_keyword(word, "dealer")) || rest.empty())
      throw wrong_shape(record);
    QueryParser parser;
    Query& query = parser.query_;
    query.topic = is_game ? Topic::kGame : is_hand ? Topic::kHand : Topic::kDealer;
    query.decks = parse_number(take_item(rest), 1, 8, "a number of decks");
    query.unseen = full_shoe(query.decks);

    std::string_view seen;
    const bool has_seen = split_at_seen(rest, seen);
    if (!is_game) {
      if (rest.empty()) throw wrong_shape(record);
      query.up = parser.remove_card(take_item(rest));
    }
    int held = 0;
    for (std::string_view items = open_list(rest); !items.empty(); ++held) {
      if (!is_hand) throw wrong_shape(record);
      query.hand = query.hand.with(points_of(parser.remove_card(take_item(items))));
    }
    if ((is_hand && held < 2) || (has_seen && seen.empty())) throw wrong_shape(record);
    if (query.hand.total() >= kBestTotal) {
      throw parser.fault("a hand of " + std::to_string(query.hand.total()) +
                         " has no choice; expected a total under 21");
    }
    while (!seen.empty()) {
      parser.remove_card(take_item(seen));
    }
    parser.check_unseen();
    return query;
  }

 private:
  static cardjudge::InputError wrong_shape(std::string_view record) {
    return cardjudge::InputError{cardjudge::quote(record) +
                                 " is not a query; expected 'game DECKS', 'dealer DECKS UP' or "
                                 "'hand DECKS UP RANK RANK...', and perhaps 'seen RANK...'"};
  }

  // Moves the list after the word `seen`, if there is one, from `text` to `seen`.
  static bool split_at_seen(std::string_view& text, std::string_view& seen) {
    using namespace cardjudge;
    for (std::size_t place = 0; place < text.size(); ++place) {
      if (place > 0 && !is_separator(text[place - 1])) continue;
      std::string_view rest = text.substr(place);
      if (!is_keyword(rest.substr(rest[0] == '"' ? 1 : 0, 4), "seen")) continue;
      if (!is_keyword(take_item(rest), "seen")) continue;
      seen = open_list(rest);
      text = trim(text.substr(0, place));
      return true;
    }
    return false;
  }

  cardjudge::InputError fault(const std::string& message, bool may_involve_t = true) const {
    return cardjudge::InputError{message +
                                 (may_involve_t && has_t_ ? cardjudge::kTwoLettersT : "")};
  }

  std::size_t remove_card(std::string_view item) {
    using namespace cardjudge;
    const std::size_t kind = kind_of(parse_rank(item));
    query_.has_cyrillic_t |= is_cyrillic_t(item);
    has_t_ |= is_either_t(item);
    if (--query_.unseen[kind] >= 0) return kind;
    throw fault("more cards of rank " + std::string(rank_name(points_of(kind))) +
                    " than the shoe holds; expected at most " +
                    std::to_string(full_shoe(query_.decks)[kind]),
                kind == kAceKind || kind == kTenKind);
  }

  void check_unseen() const {
    if (const int points = points_in(query_.unseen); points < kFewestPoints) {
      throw fault("the unseen cards add up to " + std::to_string(points) +
                      " points, so a round could run out; expected at least 60",
                  false);
    }
    if (query_.topic == Topic::kHand &&
        natural_makers(query_.up, query_.unseen) == size_of(query_.unseen)) {
      throw fault("the dealer is certain to have a two-card 21; expected a hand with a choice");
    }
  }

  Query query_;
  bool has_t_ = false;
};

}  // namespace odds

// Reading this program's own output back, for --merge. Every deck is replayed.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "../../common/list.hpp"
#include "../../common/number.hpp"
#include "effort.hpp"
#include "record.hpp"
#include "rows.hpp"

namespace longest {

using cardjudge::InputError;
using cardjudge::parse_number;

inline Part parse_part(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw InputError("no '/' in the part; expected I/K");
  const auto count =
      parse_number<std::size_t>(text.substr(slash + 1), 1, 1000000, "a count of parts");
  return {parse_number<std::size_t>(text.substr(0, slash), 1, count, "a part's number"), count};
}

inline int parse_size(std::string_view text) {
  return parse_number(text, 1, kMostCardsInRow, "a number of cards");
}

// Saved results are headed "part", or "shard" if they come from version 1's other division.
inline std::string heading_of(Part part, int size, const std::string& kind = "part") {
  using std::to_string;
  return kind + " " + to_string(part.index) + "/" + to_string(part.count) + " n " + to_string(size);
}

// Takes `STEPS COUNT` and then its decks, a line at a time.
struct RecordParser {
  bool complete() const { return count && record.decks.size() == *count; }

  void take(std::string_view line) {
    Deck numbers;
    for (std::string_view items = cardjudge::open_list(line); !items.empty();) {
      numbers.push_back(parse_number(cardjudge::take_item(items), 0, 1000000, "part of a result"));
    }
    if (!count) {
      if (numbers.size() != 2) throw InputError("no result starts here; expected STEPS COUNT");
      record.steps = numbers[0];
      count = static_cast<std::size_t>(numbers[1]);
      return;
    }
    Deck sorted(static_cast<std::size_t>(size));
    std::iota(sorted.begin(), sorted.end(), 1);
    if (!std::is_permutation(numbers.begin(), numbers.end(), sorted.begin(), sorted.end())) {
      throw InputError("the deck is truncated or wrong; expected each of 1 to " +
                       std::to_string(size));
    }
    if (topswops::count_reversals(numbers) != record.steps) {
      throw InputError("the deck does not replay; expected " + std::to_string(record.steps) +
                       " steps");
    }
    record.decks.push_back(numbers);
  }

  int size = 0;
  std::optional<std::size_t> count = {};
  Record record = {};
};

class Merger {
 public:
  void take(std::string_view line) {
    std::string_view rest = cardjudge::unquote(line);
    const std::string_view word = cardjudge::take_item(rest);
    for (const char* const kind : {"shard", "part"}) {
      if (cardjudge::is_keyword(word, kind)) return begin_part(kind, rest);
    }
    if (seen_.empty()) {
      throw InputError("this is in no part; expected 'part I/K n N'");
    }
    try {
      if (result_.complete())
        throw InputError("it has a line too many; expected the next " + kind_);
      result_.take(line);
    } catch (const InputError& error) {
      throw InputError(name() + ": " + error.what());
    }
  }

  Record finish() {
    if (seen_.empty()) throw InputError("there are no parts; expected the output of --part");
    end_part();
    for (part_.index = 1; part_.index <= part_.count; ++part_.index) {
      if (seen_.count(part_.index) != 0) continue;
      throw InputError(name() + " is missing; expected " + std::to_string(part_.count) +
                       " parts, and there are " + std::to_string(seen_.size()));
    }
    if (best_.decks.empty()) throw InputError("no part has a deck; expected at least one");
    if (highest_bar_ > best_.steps) {
      throw InputError(with_highest_bar_ + " looked only for games of " +
                       std::to_string(highest_bar_) + " steps or more; expected --at-least " +
                       std::to_string(best_.steps) + " or less");
    }
    std::sort(best_.decks.begin(), best_.decks.end());
    return best_;
  }

 private:
  std::string name() const { return heading_of(part_, result_.size, kind_); }

  void begin_part(const std::string& kind, std::string_view words) {
    using namespace cardjudge;
    if (!seen_.empty()) end_part();
    if (words.empty())
      throw InputError("the heading is truncated; expected '" + kind + " I/K n N'");
    const Part part = parse_part(take_item(words));
    if (words.empty() || !is_keyword(take_item(words), "n") || words.empty()) {
      throw InputError("the heading of part " + std::to_string(part.index) +
                       " is truncated; expected 'n N'");
    }
    const int size = parse_size(only_item(words, "a number of cards"));
    if (!seen_.empty() && kind != kind_) {
      throw InputError(heading_of(part, size, kind) + " does not go with " + name() +
                       "; expected only parts, or only shards");
    }
    if (!seen_.empty() && (size != result_.size || part.count != part_.count)) {
      throw InputError(heading_of(part, size, kind) + " does not match " + name() +
                       "; expected one K and n");
    }
    kind_ = kind;
    part_ = part;
    result_ = {size};
    if (!seen_.insert(part.index).second)
      throw InputError(name() + " is repeated; expected it once");
  }

  void end_part() {
    if (!result_.complete()) throw InputError(name() + " is truncated; expected its whole result");
    if (result_.record.steps > highest_bar_) {
      highest_bar_ = result_.record.steps;
      with_highest_bar_ = name();
    }
    for (const Deck& deck : result_.record.decks) {
      if (std::count(best_.decks.begin(), best_.decks.end(), deck) != 0) {
        throw InputError(name() + " repeats a deck; expected disjoint parts");
      }
      best_.offer(result_.record.steps, deck);
    }
  }

  std::set<std::size_t> seen_;
  std::string kind_;
  Part part_;
  RecordParser result_;
  Record best_;
  int highest_bar_ = 0;  // A part says nothing of games that are shorter than its own bar.
  std::string with_highest_bar_;
};

}  // namespace longest

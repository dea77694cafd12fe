// Reading this program's own output back, for --merge and --bounds. Every deck is replayed.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "../common/list.hpp"
#include "../common/number.hpp"
#include "rows.hpp"
#include "survey.hpp"

namespace longest {

using cardjudge::InputError;
using cardjudge::parse_number;

inline Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw InputError("no '/' in the shard; expected I/K");
  const auto count = parse_number<std::size_t>(text.substr(slash + 1), 1, 1000000, "a shard count");
  return {parse_number<std::size_t>(text.substr(0, slash), 1, count, "a shard's number"), count};
}

inline int parse_size(std::string_view text) {
  return parse_number(text, 1, kMostCardsInRow, "a number of cards");
}

// The forward search is divided into "shard"s, and the search by halves into "part"s.
inline std::string heading_of(Shard shard, int size, const std::string& kind = "shard") {
  using std::to_string;
  return kind + " " + to_string(shard.index) + "/" + to_string(shard.count) + " n " +
         to_string(size);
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
    if (size == 0) size = std::clamp(static_cast<int>(numbers.size()), 1, kMostCardsInRow);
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

  int size = 0;  // 0 if the first deck decides.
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
      throw InputError("this is in no part; expected 'shard I/K n N' or 'part I/K n N'");
    }
    try {
      if (part_.complete()) throw InputError("it has a line too many; expected the next " + kind_);
      part_.take(line);
    } catch (const InputError& error) {
      throw InputError(name() + ": " + error.what());
    }
  }

  Record finish() {
    if (seen_.empty())
      throw InputError("there are no parts; expected the output of --shard or --part");
    end_part();
    for (shard_.index = 1; shard_.index <= shard_.count; ++shard_.index) {
      if (seen_.count(shard_.index) != 0) continue;
      throw InputError(name() + " is missing; expected " + std::to_string(shard_.count) +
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
  std::string name() const { return heading_of(shard_, part_.size, kind_); }

  void begin_part(const std::string& kind, std::string_view words) {
    using namespace cardjudge;
    if (!seen_.empty()) end_part();
    if (words.empty())
      throw InputError("the heading is truncated; expected '" + kind + " I/K n N'");
    const Shard shard = parse_shard(take_item(words));
    if (words.empty() || !is_keyword(take_item(words), "n") || words.empty()) {
      throw InputError("the heading of part " + std::to_string(shard.index) +
                       " is truncated; expected 'n N'");
    }
    const int size = parse_size(only_item(words, "a number of cards"));
    if (!seen_.empty() && kind != kind_) {
      throw InputError(heading_of(shard, size, kind) + " does not go with " + name() +
                       "; expected all from --shard or all from --part");
    }
    if (!seen_.empty() && (size != part_.size || shard.count != shard_.count)) {
      throw InputError(heading_of(shard, size, kind) + " does not match " + name() +
                       "; expected one K and n");
    }
    kind_ = kind;
    shard_ = shard;
    part_ = {size};
    if (!seen_.insert(shard.index).second)
      throw InputError(name() + " is repeated; expected it once");
  }

  void end_part() {
    if (!part_.complete()) throw InputError(name() + " is truncated; expected its whole result");
    if (part_.record.steps > highest_bar_) {
      highest_bar_ = part_.record.steps;
      with_highest_bar_ = name();
    }
    for (const Deck& deck : part_.record.decks) {
      if (std::count(best_.decks.begin(), best_.decks.end(), deck) != 0) {
        throw InputError(name() + " repeats a deck; expected disjoint parts");
      }
      best_.offer(part_.record.steps, deck);
    }
  }

  std::set<std::size_t> seen_;
  std::string kind_;
  Shard shard_;
  RecordParser part_;
  Record best_;
  int highest_bar_ = 0;  // A part says nothing of games that are shorter than its own bar.
  std::string with_highest_bar_;
};

}  // namespace longest

// Verdict: TLE. It is right, but 12 cards have 479 million orders.
#include <algorithm>
#include <numeric>

#include "answers.hpp"

int main() {
  print_answers([](int size) {
    topswops::Deck deck(static_cast<std::size_t>(size));
    std::iota(deck.begin(), deck.end(), 1);
    longest::Record record{size - 1};  // Or the many short games at the start would fill memory.
    do {
      record.offer(static_cast<int>(topswops::count_reversals(deck)), deck);
    } while (std::next_permutation(deck.begin(), deck.end()));
    return record;
  });
}

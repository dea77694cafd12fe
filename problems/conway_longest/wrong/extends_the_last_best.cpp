// Verdict: WA. It is greedy: it tries only the best decks of one card less, with the new card put
// in.
#include "answers.hpp"

int main() {
  print_answers([](int size) {
    longest::Record record{0, {{1}}};
    for (int card = 2; card <= size; ++card) {
      longest::Record larger;
      for (const topswops::Deck& smaller : record.decks) {
        for (int place = 0; place < card; ++place) {
          topswops::Deck deck = smaller;
          deck.insert(deck.begin() + place, card);
          larger.offer(static_cast<int>(topswops::count_reversals(deck)), deck);
        }
      }
      record = larger;
    }
    return record;
  });
}

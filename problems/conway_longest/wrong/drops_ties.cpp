// Verdict: WA. It keeps only the first of the longest games.
#include "../halves.hpp"
#include "answers.hpp"

int main() {
  print_answers([](int size) {
    longest::Record record = longest::Halves(size, {}).prove(0, {}, {});
    record.decks.resize(1);
    return record;
  });
}

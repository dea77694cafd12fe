// Verdict: WA. It keeps only the first of the longest games.
#include "../survey.hpp"
#include "answers.hpp"

int main() {
  print_answers([](int size) {
    longest::Maxima maxima{};
    longest::Record record;
    for (int cards = 1; cards <= size; ++cards) {
      record = longest::survey(cards, maxima, {}, {});
      maxima[static_cast<std::size_t>(cards)] = record.steps;
    }
    record.decks.resize(1);
    return record;
  });
}

// What the wrong solutions share: each supplies its own way to a record.
#pragma once

#include <algorithm>
#include <iostream>

#include "../fast/record.hpp"

template <typename FindRecord>
void print_answers(FindRecord find_record) {
  for (int size = 0; std::cin >> size;) {
    longest::Record record = find_record(size);
    std::sort(record.decks.begin(), record.decks.end());
    std::cout << record.steps << ' ' << record.decks.size() << '\n';
    for (const topswops::Deck& deck : record.decks) {
      for (const int card : deck) {
        std::cout << card << ' ';
      }
      std::cout << '\n';
    }
  }
}

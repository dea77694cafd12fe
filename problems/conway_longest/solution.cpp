// The Longest Topswops Game: prints the decks of n cards that take the most reversals, by Knuth's
// forward search. It plays at most about (n-1)! games, in O(n^2) memory.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "forward.hpp"

int main() {
  std::vector<longest::Record> records(1);  // Entry m is for m cards.
  longest::Maxima maxima{};
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream words(line);
    if ((words >> std::ws).eof()) continue;
    std::size_t size = 0;
    if (!(words >> size) || size < 1 || size > longest::kMostCards || words >> line) {
      std::cerr << "line " << number << ": expected one number from 1 to 16\n";
      return 2;
    }
    // The search is cut by the maxima for all smaller decks, so those come first.
    for (std::size_t cards = records.size(); cards <= size; ++cards) {
      longest::Record record{maxima[cards - 1]};
      longest::search(longest::Position(static_cast<int>(cards)), maxima, record);
      std::sort(record.decks.begin(), record.decks.end());
      maxima[cards] = record.steps;
      records.push_back(record);
    }
    std::cout << records[size].steps << ' ' << records[size].decks.size() << '\n';
    for (const longest::Deck& deck : records[size].decks) {
      for (std::size_t place = 0; place < size; ++place) {
        std::cout << deck[place] << (place + 1 < size ? ' ' : '\n');
      }
    }
  }
}

// Conway's Topswops: prints how many reversals each deck takes, by playing it. O(n) a reversal.
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>

#include "topswops.hpp"

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream words(line + ' ');  // With the space, only a clean read ends at eof.
    const topswops::Deck deck(std::istream_iterator<int>(words), {});
    if (!words.eof() || !topswops::is_deck(deck)) {
      std::cerr << "line " << number << ": expected each of 1 to n once, for n up to 1000\n";
      return 2;
    }
    if (!deck.empty()) std::cout << topswops::count_reversals(deck) << '\n';
  }
}

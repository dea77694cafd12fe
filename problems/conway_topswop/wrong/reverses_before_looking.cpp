// Verdict: WA. It reverses before it looks, so a deck that starts with 1 takes one step.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream cards(line);
    std::vector<int> deck(std::istream_iterator<int>(cards), {});
    int reversals = 0;
    do {
      std::reverse(deck.begin(), deck.begin() + deck[0]);
      ++reversals;
    } while (deck[0] != 1);
    std::cout << reversals << '\n';
  }
}

// Bridge Points: prints the point count of each hand of 13 cards. O(1) a hand.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>

#include "points.hpp"

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream words(line + ' ');  // With the space, only a clean read ends at eof.
    const std::multiset<int> cards(std::istream_iterator<int>(words), {});
    if (words.eof() && cards.empty()) continue;
    if (!words.eof() || cards.size() != bridge::kHandSize || *cards.begin() < 1 ||
        *cards.rbegin() > bridge::kDeckSize ||
        std::adjacent_find(cards.begin(), cards.end()) != cards.end()) {
      std::cerr << "line " << number << ": expected 13 different cards from 1 to 52\n";
      return 2;
    }
    bridge::Hand hand;
    std::copy(cards.begin(), cards.end(), hand.begin());
    std::cout << bridge::hand_points(hand) << '\n';
  }
}

// Verdict: WA. The suit lengths are never reset, so only the first hand is right.
#include <algorithm>
#include <iostream>

int lengths[4];

int main() {
  int points = 0;
  for (int card = 0, dealt = 1; std::cin >> card; ++dealt) {
    ++lengths[--card / 13];
    points += card % 13 == 0 ? 4 : std::max(card % 13 - 9, 0);
    if (dealt % 13 != 0) continue;
    for (const int length : lengths) {
      points += std::max(3 - length, 0);
    }
    std::cout << points << '\n';
    points = 0;
  }
}

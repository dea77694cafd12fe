// PROBLEM_TITLE: prints the sum of the cards. O(n).
#include <iostream>

int main() {
  int count = 0;
  int sum = 0;
  std::cin >> count;
  for (int card = 0; count > 0 && std::cin >> card; --count) {
    sum += card;
  }
  std::cout << sum << '\n';
}

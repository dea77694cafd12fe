// Verdict: TLE. Its move stays in the buffer, so both sides wait for each other.
#include <iostream>
#include <string>

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  for (std::string word, hundred; std::cin >> word;) {
    if (word == "hand") std::cin >> hundred;
    if (word == "turn") std::cout << "(0,0,0,0)(" << hundred << ")(0,0,0,0)\n";
  }
}

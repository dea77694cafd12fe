// Verdict: WA. Its method is right, but the count wraps around at 2^64.
#include <cstdint>
#include <iostream>
#include <string>

#include "../diamond.hpp"

int main() {
  for (std::string word; std::cin >> word;) {
    std::uint64_t count = 0;
    for (const char digit : cheshire::count_walks({word.begin(), word.end()}).decimal()) {
      count = count * 10 + static_cast<std::uint64_t>(digit - '0');
    }
    std::cout << count << '\n';
  }
}

// Verdict: TLE. It is right, but it takes every walk, and there can be 10^124.
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

long long walks_from(const std::string& word, std::size_t spelled, int x, int y) {
  const std::size_t place = word.size() / 2 + static_cast<std::size_t>(std::abs(x) + std::abs(y));
  if (place >= word.size() || word[place] != word[spelled]) return 0;
  if (++spelled == word.size()) return 1;
  return walks_from(word, spelled, x + 1, y) + walks_from(word, spelled, x - 1, y) +
         walks_from(word, spelled, x, y + 1) + walks_from(word, spelled, x, y - 1);
}

}  // namespace

int main() {
  for (std::string word; std::cin >> word;) {
    const int radius = static_cast<int>(word.size() / 2);
    long long total = 0;
    for (int x = -radius; x <= radius; ++x) {
      for (int y = -radius; y <= radius; ++y) {
        total += walks_from(word, 0, x, y);
      }
    }
    std::cout << total << '\n';
  }
}

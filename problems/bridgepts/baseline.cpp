// The textbook solution, for the plain form only. scripts/bench.py measures ours against it.
#include <cstdio>

int main() {
  while (true) {
    int lengths[4] = {};
    int points = 0;
    for (int dealt = 0; dealt < 13; ++dealt) {
      int card = 0;
      if (std::scanf("%d", &card) != 1) return 0;
      const int rank = (card - 1) % 13 + 1;
      ++lengths[(card - 1) / 13];
      points += rank == 1 ? 4 : rank > 10 ? rank - 10 : 0;
    }
    for (const int length : lengths) {
      if (length < 3) points += 3 - length;
    }
    std::printf("%d\n", points);
  }
}

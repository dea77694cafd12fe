// The textbook solution, for the plain form only. scripts/bench.py measures ours against it.
#include <algorithm>
#include <cstdio>

int main() {
  int deck[1000];
  int size = 0;
  char after = 0;
  while (std::scanf("%d%c", &deck[size++], &after) == 2) {
    if (after != '\n') continue;
    long long reversals = 0;
    for (; deck[0] != 1; ++reversals) {
      std::reverse(deck, deck + deck[0]);
    }
    std::printf("%lld\n", reversals);
    size = 0;
  }
}

"""Verdict: WA. It swaps the top card with card k, and leaves those between as they are."""

import sys

for line in sys.stdin:
    deck = [int(word) for word in line.split()]
    swaps = 0
    while (top := deck[0]) != 1:
        deck[0], deck[top - 1] = deck[top - 1], top
        swaps += 1
    print(swaps)

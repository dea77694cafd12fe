"""Verdict: WA. It looks only at the suits that occur, and so never sees a void."""

import sys
from collections import Counter

POINTS = [4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3]

for line in sys.stdin:
    hand = [divmod(int(word) - 1, 13) for word in line.split()]
    lengths = Counter(suit for suit, _ in hand).values()
    print(sum(POINTS[rank] for _, rank in hand) + sum(max(3 - length, 0) for length in lengths))

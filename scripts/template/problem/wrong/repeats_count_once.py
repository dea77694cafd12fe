"""Verdict: WA. It keeps the hand in a set, which loses repeated cards."""

import sys

for line in sys.stdin:
    print(sum(set(map(int, line.split()))))

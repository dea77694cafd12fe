"""Verdict: WA. It forgets that a card is gone once it is played."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "hand":
        hundred = rest[0]
    if word == "turn":
        print(f"(0,0,0,0)({hundred})(0,0,0,0)", flush=True)

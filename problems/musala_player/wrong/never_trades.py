"""Verdict: WA. Its moves are legal, but it never buys a share, so it never gains."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "hand":
        hand = rest
    if word == "turn":
        card = hand.pop()
        print(f"(0,0,0,0)({card.replace('?', 'B' if 'A' in card else 'A')})(0,0,0,0)", flush=True)

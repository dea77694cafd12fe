"""Verdict: WA. It buys ten shares with the cash for three."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "hand":
        hundred = rest[0]
    if word == "turn":
        print(f"(10,0,0,0)({hundred})(0,0,0,0)", flush=True)

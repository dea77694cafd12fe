"""The obvious solution, which gives the tests their answers. It fails on invalid input."""

import sys

count, *cards = map(int, sys.stdin.read().split())
if not 1 <= count == len(cards) <= 100_000 or not all(1 <= card <= 13 for card in cards):
    sys.exit("expected n from 1 to 100000, and then n cards from 1 to 13")
print(sum(cards))

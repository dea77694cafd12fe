"""Verdict: WA. It divides the card, not the card less one, so each king changes suit."""

import sys

for line in sys.stdin:
    cards = [int(word) for word in line.split()]
    suits = [card // 13 % 4 for card in cards]
    honours = sum({1: 4, 0: 3, 12: 2, 11: 1}.get(card % 13, 0) for card in cards)
    print(honours + sum(max(3 - suits.count(suit), 0) for suit in range(4)))

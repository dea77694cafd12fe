"""Verdict: WA. Only one ace is ever lowered to 1, so A A 10 is a bust."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from blackjack_dealer.reference import POINTS, Casino
from common.plain import main_of_wrong_solution


class Mistaken(Casino):
    def total(self, hand: list[str]) -> int:
        points = sum(POINTS[card] for card in hand)
        return points - 10 if points > 21 and "A" in hand else points


main_of_wrong_solution(Mistaken().solve)

"""Verdict: WA. The dealer draws to a 17 in which an ace counts 11."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from blackjack_dealer.reference import Casino
from common.plain import main_of_wrong_solution


class Mistaken(Casino):
    def dealer_draws(self, hand: list[str]) -> bool:
        is_soft = self.total([*hand, "10"]) == self.total(hand)
        return self.total(hand) < 17 + is_soft


main_of_wrong_solution(Mistaken().solve)

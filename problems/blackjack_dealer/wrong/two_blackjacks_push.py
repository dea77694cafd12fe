"""Verdict: WA. Two-card 21s on both sides push, as in a casino."""

import sys
from pathlib import Path
from typing import Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from blackjack_dealer.reference import Casino
from common.plain import main_of_wrong_solution


class Mistaken(Casino):
    def result_of_deal(self, dealer: list[str]) -> Optional[str]:
        if self.total(self.player) == self.total(dealer) == 21:
            return "push"
        return super().result_of_deal(dealer)


main_of_wrong_solution(Mistaken().solve)

"""Verdict: WA. After a seed, a listed shoe is shuffled too, once 234 of its cards are dealt."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from blackjack_dealer.reference import Casino
from common.plain import main_of_wrong_solution


class Mistaken(Casino):
    def __init__(self) -> None:
        super().__init__()
        self.last_random: Optional[Iterator[int]] = None
        self.shoe, self.size = self.cards, 0

    def play_round(self, bet: int, choices: Iterator[str]) -> Iterator[str]:
        self.last_random = self.random or self.last_random
        if self.shoe is not self.cards:
            self.shoe, self.size = self.cards, len(self.cards)
        if self.last_random and not self.random and self.size - len(self.cards) > 234:
            self.random, self.cards = self.last_random, []
        return super().play_round(bet, choices)


main_of_wrong_solution(Mistaken().solve)

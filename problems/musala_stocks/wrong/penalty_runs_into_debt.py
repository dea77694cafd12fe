"""Verdict: WA. A holder pays for every share, whatever the cash."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from common.plain import main_of_wrong_solution
from musala_stocks.reference import Game, solve


class Mistaken(Game):
    def charge_penalty(self, name: str) -> None:
        for player, held in self.shares.items():
            self.cash[player] -= 20 * held[name]


main_of_wrong_solution(lambda lines: solve(lines, Mistaken))

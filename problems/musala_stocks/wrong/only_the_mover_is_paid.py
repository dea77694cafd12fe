"""Verdict: WA. The opponent gets nothing when a price passes 250."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from common.plain import main_of_wrong_solution
from musala_stocks.reference import Game, solve


class Mistaken(Game):
    def pay_excess(self, name: str, excess: int) -> None:
        mover = self.schedule[0][1]
        self.cash[mover] += excess * self.shares[mover][name]


main_of_wrong_solution(lambda lines: solve(lines, Mistaken))

"""Verdict: WA. Half of 90 becomes 50."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from common.plain import main_of_wrong_solution
from musala_stocks.reference import Game, solve


class Mistaken(Game):
    def new_price(self, price: int, effect: str) -> int:
        return super().new_price(price + 10 * (effect == "1/2"), effect)


main_of_wrong_solution(lambda lines: solve(lines, Mistaken))

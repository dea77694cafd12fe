"""Verdict: WA. Shares bought before the card may be sold after it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from common.plain import main_of_wrong_solution
from musala_stocks.reference import Game, Trade, solve


class Mistaken(Game):
    def trade(self, player: int, order: Trade, bought: Trade) -> None:
        super().trade(player, order, {})


main_of_wrong_solution(lambda lines: solve(lines, Mistaken))

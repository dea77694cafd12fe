"""Benchmark rows for the win rate of our stock player against the other built-in players."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measure import Measured, Verdict

from cardjudge.base.errors import UserError
from cardjudge.base.processes import cores
from cardjudge.match.match import built_in_player, play_match, rules_for, share_and_margin, wins

GAMES = 400
FIRST_DEAL = 9_000_000  # These deals were not used to design or tune the player.


class Series(NamedTuple):
    work: str
    rival: str
    least_share: float

    def measure(self, _runs: int) -> Measured:
        """Play the series once.

        The players limit their search by work done, not by time, so a repeat gives the same games.
        """
        players = [built_in_player("ours"), built_in_player(self.rival)]
        played = list(play_match(rules_for(10), players, GAMES, FIRST_DEAL, cores()))
        for each in played:
            if each.game.forfeit:
                raise UserError(f"{self.work}: deal {each.seed}: {each.game.forfeit[1]}")
        share, margin = share_and_margin(played)
        verdict = Verdict(
            f"{share:.1%}, margin of error {margin:.1%}",
            f"at least {self.least_share:.0%}",
            share >= self.least_share,
        )
        return Measured(f"{wins(played, 0)} wins", f"{wins(played, 1)} wins", verdict)


def musala_player(_folder: Path) -> Iterator[Series]:
    yield Series(f"musala_player, {GAMES} games against the greedy player", "greedy", 0.98)
    yield Series(f"musala_player, {GAMES} games against the sampling search", "sampling", 0.65)

"""Plays a series of games, each deal once from each seat, and computes the statistics."""

import math
import statistics
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.base.processes import stop_children
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_helper, build_our_program
from cardjudge.match.game import Game, Rules, play_game
from cardjudge.problem.loading import load_problem

PROBLEM = "musala_player"
STRATEGIES = {"ours": "search", "sampling": "sampling", "greedy": "greedy"}
_NO_LIMIT_SECONDS = 1e6  # Each move has a time limit, so the whole game needs none.


def built_in_player(name: str) -> Program:
    return build_our_program(PROBLEM, f"--strategy={STRATEGIES[name]}")


def rules_for(move_seconds: float, memory_limit: float | None = None) -> Rules:
    """Build the referee and return the rules. `memory_limit` defaults to the problem's limit."""
    problem = load_problem(PROBLEM)
    options = Options(
        time_limit=_NO_LIMIT_SECONDS,
        wall_limit=_NO_LIMIT_SECONDS,
        memory_limit=memory_limit or problem.options.memory_limit,
    )
    referee = build_helper(problem.folder / "referee.cpp", "referee", Build())
    return Rules(referee, options, move_seconds)


class Played(NamedTuple):
    seed: int
    seat: int  # The seat of the first program: 0 or 1.
    game: Game

    def seat_of(self, program: int) -> int:
        return self.seat ^ program


def play_match(
    rules: Rules, players: list[Program], games: int, seed: int, jobs: int
) -> Generator[Played, None, None]:
    def play(number: int) -> Played:
        deal, seat = seed + number // 2, number % 2
        return Played(deal, seat, play_game(rules, deal, players[::-1] if seat else players))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield from pool.map(play, range(games))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_children()
            raise


def wins(played: list[Played], program: int) -> int:
    return sum(each.game.winner == each.seat_of(program) for each in played)


def mean_worth(played: list[Played], program: int) -> float | None:
    """Return the program's mean final worth over games without a forfeit, or None if none exist."""
    worths = [each.game.worth[each.seat_of(program)] for each in played if each.game.worth]
    return statistics.fmean(worths) if worths else None


def share_and_margin(played: list[Played]) -> tuple[float, float]:
    """Return the first program's win rate (a draw is half a win) and its margin of error.

    The margin is the distance from the win rate to the farther end of the 95% Wilson interval.
    """
    count, z = len(played), statistics.NormalDist().inv_cdf(0.975)
    share = (count + wins(played, 0) - wins(played, 1)) / (2 * count)
    shrink = 1 + z**2 / count
    centre = (share + z**2 / (2 * count)) / shrink
    half = z * math.sqrt(share * (1 - share) / count + z**2 / (4 * count**2)) / shrink
    return share, half + abs(centre - share)

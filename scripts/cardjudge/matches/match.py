"""A series of games, each deal from both seats, and what it shows."""

import math
import statistics
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cardjudge.build import build_programs
from cardjudge.compiling.programs import command_for_tool
from cardjudge.matches.game import Game, play_game, playing
from cardjudge.places import PROBLEMS, program_path

PROBLEM = "musala_player"
STRATEGIES = {"ours": "search", "sampling": "sampling", "greedy": "greedy"}


def built_in_player(name: str) -> list[str]:
    build_programs(PROBLEM)
    return [str(program_path(PROBLEM)), f"--strategy={STRATEGIES[name]}"]


class Played(NamedTuple):
    seed: int
    seat: int  # The first program's, from 0.
    game: Game

    def seat_of(self, program: int) -> int:
        return self.seat ^ program


def play_match(
    commands: list[list[str]], games: int, seed: int, seconds: float, jobs: int
) -> Generator[Played, None, None]:
    referee = command_for_tool(PROBLEMS / PROBLEM / "referee.cpp", "referee")

    def play(number: int) -> Played:
        deal, seat = seed + number // 2, number % 2
        return Played(
            deal, seat, play_game(referee, deal, commands[::-1] if seat else commands, seconds)
        )

    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield from pool.map(play, range(games))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for bot in list(playing):
                bot.stop()


def wins(played: list[Played], program: int) -> int:
    return sum(each.game.winner == each.seat_of(program) for each in played)


def mean_worth(played: list[Played], program: int) -> float | None:
    """Over the games that were played to their end."""
    worths = [each.game.worth[each.seat_of(program)] for each in played if each.game.worth]
    return statistics.fmean(worths) if worths else None


def share_and_margin(played: list[Played]) -> tuple[float, float]:
    """The first program's, with a draw as half a win, and the far side of Wilson's 95% interval."""
    count, z = len(played), statistics.NormalDist().inv_cdf(0.975)
    share = (count + wins(played, 0) - wins(played, 1)) / (2 * count)
    shrink = 1 + z**2 / count
    centre = (share + z**2 / (2 * count)) / shrink
    half = z * math.sqrt(share * (1 - share) / count + z**2 / (4 * count**2)) / shrink
    return share, half + abs(centre - share)

"""`cardjudge match`: play a series of stock games between two programs."""

import argparse
import random
from contextlib import closing
from pathlib import Path

from cardjudge.base.console import Progress, printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import write_files
from cardjudge.base.model import Program
from cardjudge.base.processes import cores
from cardjudge.commands.flags import add_include_flag, build_from
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program, must_compile
from cardjudge.match.match import (
    STRATEGIES,
    Played,
    built_in_player,
    mean_worth,
    play_match,
    rules_for,
    share_and_margin,
    wins,
)

EXAMPLES = """\
  %(prog)s mine.cpp                        against the built-in player "ours"
  %(prog)s mine.py greedy --games 400      against another built-in player: greedy or sampling
  %(prog)s a.cpp b.java --seed 1 --save games

exit status: 0 whoever wins, 2 for a usage error"""
_FORFEITS_SHOWN = 10


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Play the stock game of musala_player between two programs.", EXAMPLES)
    add = parser.add_argument
    add(
        "first",
        metavar="BOT",
        help="a source file, an executable, or a built-in player: ours, sampling, greedy",
    )
    add("second", nargs="?", default="ours", metavar="BOT", help="the opponent (default: ours)")
    add(
        "--games",
        type=positive_integer,
        default=100,
        metavar="N",
        help="number of games; each deal is played twice, with seats swapped (default: 100)",
    )
    add("--seed", type=int, metavar="N", help="seed of the first deal (default: random)")
    add(
        "--save",
        type=Path,
        metavar="DIR",
        help="save each game in DIR, as an input for musala_stocks",
    )
    add(
        "--move-time",
        type=float,
        default=2,
        metavar="SECONDS",
        help="wall-clock time limit for each move (default: 2)",
    )
    add(
        "-j",
        "--jobs",
        type=positive_integer,
        default=cores(),
        metavar="N",
        help="number of games to play in parallel (default: the number of cores)",
    )
    add(
        "-m",
        "--memory-limit",
        type=positive_integer,
        metavar="MIB",
        help="memory limit for each BOT (default: the limit of musala_player)",
    )
    add(
        "--language",
        metavar="NAME",
        help="language of the first BOT (default: chosen by its file extension)",
    )
    add_include_flag(parser)
    arguments = parser.parse_intermixed_args(words)
    if arguments.language and arguments.first in STRATEGIES:
        parser.error(f"--language is for the first BOT, and {arguments.first} is no source")
    if arguments.games % 2 or arguments.games > 10**6:
        parser.error(
            "--games must be even, as each deal is played from both seats, and at most a million"
        )
    if not 0 < arguments.move_time <= 3600:
        parser.error("--move-time must be above 0, and at most 3600")
    if arguments.seed is None:
        arguments.seed = random.randrange(10**9)
    if not 0 <= arguments.seed <= 10**18:
        parser.error("--seed must be from 0 to 10^18")
    return arguments


def record_of(played: Played, names: list[str]) -> str:
    game, seated = played.game, names[::-1] if played.seat else names
    lines = [
        f"# deal {played.seed}: player 1 is {seated[0]}, and player 2 is {seated[1]}",
        "game",
        *game.moves,
    ]
    if game.forfeit:
        lines.append(f"# player {game.forfeit[0] + 1} loses: {printable(game.forfeit[1])}")
    elif game.worth:
        lines.append(f"# worth {game.worth[0]} {game.worth[1]}")
    return "\n".join([*lines, ""])


def summary(played: list[Played], names: list[str]) -> str:
    width, draws = max(map(len, names)), len(played) - wins(played, 0) - wins(played, 1)
    lines = [f"{'':{width}}   wins  draws  forfeits  mean worth"]
    for program, name in enumerate(names):
        forfeits = sum(
            each.game.forfeit[0] == each.seat_of(program) for each in played if each.game.forfeit
        )
        worth = "-" if (mean := mean_worth(played, program)) is None else f"{mean:.0f}"
        lines.append(f"{name:{width}} {wins(played, program):6} {draws:6} {forfeits:9} {worth:>11}")
    share, margin = share_and_margin(played)
    return "\n".join(
        [*lines, f"{names[0]} scores {share:.1%}, with a margin of error of {margin:.1%} (95%)"]
    )


def player(bot: str, build: Build) -> Program:
    if bot in STRATEGIES:
        return built_in_player(bot)
    with must_compile(f"the player {bot}"):
        return build_program([Path(bot)], build)


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    given, build = [arguments.first, arguments.second], build_from(arguments)
    if arguments.save and arguments.save.exists() and any(arguments.save.iterdir()):
        raise UserError(
            f"will not write over {shown(arguments.save)}; expected a new or empty folder"
        )
    rules = rules_for(arguments.move_time, arguments.memory_limit)
    build = build._replace(memory_mib=rules.options.memory_limit)
    players = [player(given[0], build), player(given[1], build._replace(language=None))]
    if arguments.save:
        arguments.save.mkdir(parents=True, exist_ok=True)
    names, played, forfeits = list(map(printable, given)), list[Played](), 0
    print(f"{arguments.games} games, on the deals from seed {arguments.seed}")
    series = play_match(rules, players, arguments.games, arguments.seed, arguments.jobs)
    with Progress() as progress, closing(series):
        for number, each in enumerate(series, 1):
            played.append(each)
            if arguments.save:
                path = arguments.save / f"game-{number:0{len(str(arguments.games))}}.in"
                write_files({path: record_of(each, names).encode()})
            if (forfeit := each.game.forfeit) and (forfeits := forfeits + 1) <= _FORFEITS_SHOWN:
                progress.show("")
                print(
                    f"game {number}: {names[forfeit[0] ^ each.seat]} loses: {printable(forfeit[1])}"
                )
            if number % max(arguments.games // 200, 1) == 0:
                progress.show(
                    f"[{number}/{arguments.games}] {wins(played, 0)} to {wins(played, 1)}"
                )
    if forfeits > _FORFEITS_SHOWN:
        print(f"and {forfeits - _FORFEITS_SHOWN} more forfeits, whose reasons --save keeps")
    print(summary(played, names))
    return 0

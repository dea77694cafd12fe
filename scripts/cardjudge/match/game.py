"""Plays one game, by relaying lines between the problem's referee and two players."""

from collections.abc import Sequence
from contextlib import ExitStack
from subprocess import PIPE
from typing import NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.base.processes import child
from cardjudge.engine.judge_binary import converse
from cardjudge.match.bot import Bot, ForfeitError


class Rules(NamedTuple):
    referee: Program
    options: Options  # For each player in each game.
    move_seconds: float


class Game(NamedTuple):
    """The record of a game. `worth` holds the players' final worth, indexed by seat."""

    moves: list[str]
    worth: tuple[int, int] | None = None
    forfeit: tuple[int, str] | None = None  # The loser's seat (0 or 1), and the reason.

    @property
    def winner(self) -> int | None:
        if self.forfeit:
            return 1 - self.forfeit[0]
        if not self.worth or self.worth[0] == self.worth[1]:
            return None
        return 0 if self.worth[0] > self.worth[1] else 1


def play_game(rules: Rules, seed: int, players: Sequence[Program]) -> Game:
    with ExitStack() as stack:
        bots = [Bot(stack.enter_context(converse(each.command, rules.options))) for each in players]
        referee = [*rules.referee.command, str(seed)]
        process = stack.enter_context(child(referee, stdin=PIPE, stdout=PIPE))
        assert process.stdin and process.stdout, "they are pipes"
        moves = []
        for line in process.stdout:
            word, first, *rest = line.decode(errors="replace").rstrip("\n").split(" ", 2)
            if word == "move":
                moves.append(first)
            elif word == "to":
                bots[int(first) - 1].tell(rest[0])
            elif word == "worth":
                return Game(moves, (int(first), int(rest[0])))
            elif word == "lost":
                return Game(moves, forfeit=(int(first) - 1, rest[0]))
            else:
                try:
                    process.stdin.write(bots[int(first) - 1].move(rules.move_seconds) + b"\n")
                    process.stdin.flush()
                except ForfeitError as reason:
                    return Game(moves, forfeit=(int(first) - 1, str(reason)))
    raise UserError(f"the referee ended in the middle of the deal {seed}")

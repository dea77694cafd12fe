"""One game: carrying lines between the problem's referee and two players."""

import subprocess
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError
from cardjudge.matches.bot import Bot, ForfeitError

# So that an interruption can end the players that other threads wait for.
playing: set[Bot] = set()


class Game(NamedTuple):
    """Pairs are by seat."""

    moves: list[str]
    worth: tuple[int, int] | None = None
    forfeit: tuple[int, str] | None = None  # The seat, from 0, and the reason.

    @property
    def winner(self) -> int | None:
        if self.forfeit:
            return 1 - self.forfeit[0]
        return (
            None
            if not self.worth or self.worth[0] == self.worth[1]
            else int(self.worth[1] > self.worth[0])
        )


def play_game(referee: list[str], seed: int, commands: list[list[str]], seconds: float) -> Game:
    with ExitStack() as stack:
        bots = []
        for command in commands:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            bots.append(stack.enter_context(closing(Bot(command, folder))))
            playing.add(bots[-1])
            stack.callback(playing.discard, bots[-1])
        pipe = subprocess.PIPE
        process = stack.enter_context(
            subprocess.Popen([*referee, str(seed)], stdin=pipe, stdout=pipe)
        )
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
                    process.stdin.write(bots[int(first) - 1].move(seconds) + b"\n")
                    process.stdin.flush()
                except ForfeitError as reason:
                    return Game(moves, forfeit=(int(first) - 1, str(reason)))
    raise UserError(f"the referee ended in the middle of the deal {seed}")

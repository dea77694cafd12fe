"""One player in one game. The judge runs it, with the same stack and limits as any solution."""

import select
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardjudge.engine.judge_binary import Conversation

_LONGEST_LINE = 1000
_START_SECONDS = 3  # Extra time for the first move, since a runtime such as the JVM must start.


class ForfeitError(Exception):
    """The message says how the player lost the game."""


def _cpu_wait_times(process: str) -> Iterator[float]:
    """Yield the seconds that each thread of a process tree has waited for a CPU (Linux only)."""
    with suppress(OSError, IndexError):
        for thread in Path("/proc", process, "task").iterdir():
            yield int((thread / "schedstat").read_text().split()[1]) / 1e9
            for descendant in (thread / "children").read_text().split():
                yield from _cpu_wait_times(descendant)


class Bot:
    def __init__(self, conversation: Conversation) -> None:
        self.conversation, process = conversation, conversation.process
        assert process.stdin and process.stdout, "they are pipes"
        self.input, self.output = process.stdin, process.stdout
        self.has_moved = False

    def tell(self, line: str) -> None:
        """Send a line to the player. This never blocks, since a whole game fits in the pipe."""
        with suppress(BrokenPipeError):  # If the player has exited, `move` reports that.
            self.input.write(f"{line}\n".encode())

    def _clock(self) -> float:
        """Return the time in seconds, on a clock that pauses while the player waits for a CPU."""
        return time.monotonic() - max(
            _cpu_wait_times(str(self.conversation.process.pid)), default=0
        )

    def move(self, seconds: float) -> bytes:
        deadline = self._clock() + seconds + (0 if self.has_moved else _START_SECONDS)
        text, self.has_moved = b"", True
        while b"\n" not in text and len(text) <= _LONGEST_LINE:
            left = deadline - self._clock()
            if select.select([self.output], [], [], max(left, 0))[0]:
                if not (chunk := self.output.read(1 << 16)):
                    raise ForfeitError(f"it {self.conversation.result().ending()}")
                text += chunk
            elif left <= 0:
                raise ForfeitError(
                    f"it took more than {seconds:g} s for a move; does it flush its output?"
                )
        line, _, rest = text.partition(b"\n")
        if len(line) > _LONGEST_LINE or rest.strip():
            raise ForfeitError("it printed more than one move")
        return line

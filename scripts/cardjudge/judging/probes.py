"""Running a program on changed inputs, to learn from it how an input is built."""

import io
import re
import time
from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.files import emptied
from cardjudge.base.model import Program, Result
from cardjudge.base.options import DEBUG_SLOWDOWN, Options
from cardjudge.judging.evaluate import judge_program, problem_of_inputs

_NUMBER_OR_ADDRESS = re.compile(r"0x[0-9a-f]+|[0-9]+")


class OutOfTimeError(Exception):
    """The time for probing is used up."""


def lines_of(text: bytes) -> list[bytes]:
    """With their ends. As in the judge, only a line feed ends a line."""
    return io.BytesIO(text).readlines()


def filled(lines: list[bytes]) -> list[bytes]:
    """Without the blank ones, which a comparison passes over."""
    return [line for line in lines if line.strip()]


class Probe(NamedTuple):
    result: Result
    output: bytes

    @property
    def lines(self) -> list[bytes]:
        return filled(lines_of(self.output))

    @property
    def ended_well(self) -> bool:
        return self.result.verdict in ("AC", "WA", "NA")

    @property
    def outcome(self) -> tuple[str, bytes]:
        """Equal for two runs that went the same way."""
        if self.ended_well:
            return "", self.output
        if self.result.verdict != "RE":
            return self.result.verdict, b""
        return self.result.cause + _NUMBER_OR_ADDRESS.sub("", self.result.stderr), self.output


class Prober:
    """Runs one program for at most `seconds` in all, and no input twice."""

    def __init__(self, program: Program, options: Options, folder: Path, seconds: float) -> None:
        self.program = program
        self.options = options._replace(jobs=1, verbose=False, save_output=folder / "outputs")
        self.folder = folder
        self.deadline = time.monotonic() + seconds
        self.known: dict[int, Probe] = {}

    def expect_at_most(self, cpu_seconds: float) -> None:
        """So that a program which loops on a cut input does not take all the time."""
        self.options = self.options._replace(time_limit=self._as_limit(3 * cpu_seconds + 0.1))

    def run(self, text: bytes, answer: bytes | None = None) -> Probe:
        """Raises OutOfTimeError."""
        key = hash((text, answer))
        if key not in self.known:
            self.known[key] = self._run(text, answer)
        return self.known[key]

    def _as_limit(self, seconds: float) -> float:
        return max(seconds / (DEBUG_SLOWDOWN if self.program.debug else 1), 0.001)

    def _run(self, text: bytes, answer: bytes | None) -> Probe:
        if (seconds_left := self.deadline - time.monotonic()) <= 0:
            raise OutOfTimeError
        path = emptied(self.folder / "probe") / "0.in"
        path.write_bytes(text)
        if answer is not None:
            path.with_suffix(".ans").write_bytes(answer)
        (output := self.folder / "outputs" / "0.output").unlink(missing_ok=True)
        options = self.options._replace(wall_limit=self._as_limit(min(seconds_left, 3600)))
        [result] = judge_program(problem_of_inputs([path], options), self.program).results.values()
        if result.verdict == "TLE" and time.monotonic() > self.deadline:
            raise OutOfTimeError
        return Probe(result, output.read_bytes() if output.exists() else b"")


def first_where(holds: Callable[[int], bool], low: int, high: int, guess: int) -> int | None:
    """The least number in low..high from which on it holds. A right guess costs two calls."""
    guess, step = min(max(guess, low), high), 1
    if holds(guess):
        high = guess
        while high - step >= low and holds(high - step):
            high, step = high - step, 8 * step
        low = max(low, high - step + 1)
    else:
        while guess < high and not holds(min(guess + step, high)):
            guess, step = guess + step, 8 * step
        if guess >= high:
            return None
        low, high = guess + 1, min(guess + step, high)
    return low + bisect_left(range(low, high), True, key=holds)

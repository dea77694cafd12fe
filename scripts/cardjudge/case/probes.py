"""Running a program on modified inputs, within a budget of CPU time."""

import io
import re
from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.files import recreate_folder
from cardjudge.base.model import Program, Result
from cardjudge.base.options import DEBUG_SLOWDOWN, Options
from cardjudge.judging.evaluate import judge_program, problem_of_inputs

_NUMBER_OR_ADDRESS = re.compile(r"0x[0-9a-f]+|[0-9]+")
_BYTES_PER_SECOND = 200e6  # Writing a large input takes time, however little of it is read.


class OutOfTimeError(Exception):
    """The budget of CPU time is used up."""


def lines_of(text: bytes) -> list[bytes]:
    """Return the lines with their line ends. As in the judge, only a line feed ends a line."""
    return io.BytesIO(text).readlines()


def filled(lines: list[bytes]) -> list[bytes]:
    """Return the lines that are not blank."""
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
        """Equal for two runs that ended in the same way and printed the same output."""
        if self.ended_well:
            return "", self.output
        if self.result.verdict != "RE":
            return self.result.verdict, b""
        return self.result.cause + _NUMBER_OR_ADDRESS.sub("", self.result.stderr), self.output

    def fails_like(self, other: Result) -> bool:
        has_cause = self.result.cause == other.cause or other.verdict not in ("WA", "RE")
        return self.result.verdict == other.verdict and has_cause


class Prober:
    """Runs a program for at most `seconds` of CPU time in total, and remembers every run."""

    def __init__(self, program: Program, options: Options, folder: Path, seconds: float) -> None:
        self.program = program
        self.options = options._replace(jobs=1, verbose=False, save_output=folder / "outputs")
        self.folder = folder
        self.seconds_left = seconds
        self.slowdown = DEBUG_SLOWDOWN if program.debug else 1  # Judging multiplies limits by this.
        self.timeout = options.time_limit * self.slowdown
        self.known: dict[int, Probe] = {}

    def expect_at_most(self, cpu_seconds: float) -> None:
        """Set a timeout, so that a loop on a truncated input does not use up all the time."""
        self.timeout = 3 * cpu_seconds + 0.1

    def run(self, text: bytes, answer: bytes | None = None) -> Probe:
        """Return the run on this input. Raises OutOfTimeError."""
        key = hash((text, answer))
        if key not in self.known:
            if self.seconds_left <= 0:
                raise OutOfTimeError
            timeout = max(min(self.timeout, self.seconds_left) / self.slowdown, 0.001)
            probe = self.run_with_limit(timeout, text, answer)
            self.seconds_left -= max(probe.result.cpu_seconds, len(text) / _BYTES_PER_SECOND)
            if probe.result.verdict == "TLE" and self.seconds_left <= 0:
                raise OutOfTimeError
            self.known[key] = self.known[hash((text, None))] = probe
        return self.known[key]

    def is_right(self, text: bytes, answer: list[bytes]) -> bool:
        """Return whether the judge accepts the output for this input."""
        return self.run(text, b"".join(answer)).result.verdict == "AC"

    def run_with_limit(self, time_limit: float, text: bytes, answer: bytes | None = None) -> Probe:
        """Return a new run, whose time is not counted against the total."""
        path = recreate_folder(self.folder / "probe") / "0.in"
        path.write_bytes(text)
        if answer is not None:
            path.with_suffix(".ans").write_bytes(answer)
        (output := self.folder / "outputs" / "0.output").unlink(missing_ok=True)
        options = self.options._replace(time_limit=time_limit)
        [result] = judge_program(problem_of_inputs([path], options), self.program).results.values()
        has_output = output.exists() and result.verdict not in ("TLE", "MLE", "OLE")
        return Probe(result, output.read_bytes() if has_output else b"")


def first_where(holds: Callable[[int], bool], low: int, high: int, guess: int) -> int | None:
    """Binary search from a guess. Return the first number in low..high that `holds`, or None."""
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

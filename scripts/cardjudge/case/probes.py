"""Running a program on modified inputs, within a budget of CPU time. One such run is a probe."""

import io
import os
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
_OVER_A_LIMIT = ("TLE", "MLE", "OLE")
_BYTES_PER_SECOND = 200e6  # Writing a large input takes time, however little of it is read.


class OutOfTimeError(Exception):
    """The budget of CPU time is used up."""


def lines_of(text: bytes) -> list[bytes]:
    """Return the lines with their line ends. As in the judge, only a line feed ends a line."""
    return io.BytesIO(text).readlines()


def filled(lines: list[bytes]) -> list[bytes]:
    """Return the lines that are not blank."""
    return [line for line in lines if line.strip()]


def _cpu_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


class Probe(NamedTuple):
    result: Result
    output: bytes

    @property
    def lines(self) -> list[bytes]:
        return filled(lines_of(self.output))

    @property
    def ended_well(self) -> bool:
        """Whether the program exited with 0 within its limits, whatever it printed."""
        return self.result.exit_code == 0 and self.result.verdict not in _OVER_A_LIMIT

    @property
    def outcome(self) -> tuple[str, bytes]:
        """A value that is equal for two runs if they ended alike and printed the same output.

        Numbers in a crash's message are left out, so "index 7" and "index 9" are the same crash.
        """
        if self.ended_well:
            return "", self.output
        if self.result.verdict != "RE":
            return self.result.verdict, b""
        return self.result.cause + _NUMBER_OR_ADDRESS.sub("", self.result.stderr), self.output

    def fails_like(self, other: Result) -> bool:
        """Return whether the verdict is the same, and also the exit code or the wrong word.

        A checker's messages are not compared, since they may name temporary files.
        """
        has_exact_cause = other.verdict == "RE" or other.answer_line
        is_same_cause = self.result.cause == other.cause or not has_exact_cause
        return self.result.verdict == other.verdict and is_same_cause


class Prober:
    """Runs a program for at most `seconds` of CPU time in total, and remembers every run."""

    def __init__(self, program: Program, options: Options, folder: Path, seconds: float) -> None:
        self.program = program
        self.options = options._replace(
            jobs=1,
            verbose=True,  # So that the judge keeps the standard error of a run that passes.
            save_output=folder / "outputs",
            checker_time_limit=max(min(options.checker_time_limit or seconds, seconds), 1),
        )
        self.folder = folder
        self.seconds_left = seconds
        self.slowdown = DEBUG_SLOWDOWN if program.debug else 1  # Judging multiplies limits by this.
        self.timeout = options.time_limit * self.slowdown
        self.known: dict[int, Probe] = {}

    def expect_at_most(self, cpu_seconds: float) -> None:
        """Set a timeout, so that a loop on a truncated input does not use up all the time."""
        self.timeout = 3 * cpu_seconds + 0.1

    def run(self, text: bytes, answer: bytes | None = None) -> Probe:
        """Return the run on this input, which is judged if there is an answer.

        Raises OutOfTimeError.
        """
        key = hash((text, answer))
        if key not in self.known:
            if self.seconds_left <= 0:
                raise OutOfTimeError
            timeout = max(min(self.timeout, self.seconds_left) / self.slowdown, 0.001)
            start = _cpu_seconds_of_children()
            probe = self.run_with_limit(timeout, text, answer)
            with_checker = _cpu_seconds_of_children() - start if self.options.checker else 0
            cost = max(probe.result.cpu_seconds, with_checker, len(text) / _BYTES_PER_SECOND)
            self.seconds_left -= cost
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
        has_output = output.exists() and result.verdict not in _OVER_A_LIMIT
        return Probe(result, output.read_bytes() if has_output else b"")


def first_where(holds: Callable[[int], bool], low: int, high: int, guess: int) -> int | None:
    """Return the first number in low..high for which `holds` is true, or None.

    This is a binary search that starts at `guess`. If the guess 737 is right, it tries only 737
    and 736.
    """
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

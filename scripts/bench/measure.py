"""Times one of our commands against a baseline command, including process start-up."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.options import Options
from cardjudge.engine.judge_binary import run_judge


class Side(NamedTuple):
    command: Sequence[str | Path]
    input: Path = Path(os.devnull)

    def run(self, *, keep_output: bool = False) -> tuple[float, bytes]:
        """Run the command. Return the wall time, and the output (b"" without `keep_output`)."""
        sink = subprocess.PIPE if keep_output else subprocess.DEVNULL
        with self.input.open("rb") as source:
            start = time.perf_counter()
            result = subprocess.run(self.command, stdin=source, stdout=sink, check=False)
            seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise UserError(f"{self.command[0]} ended with status {result.returncode}")
        return seconds, result.stdout or b""

    def peak_mebibytes(self) -> float:
        with tempfile.NamedTemporaryFile() as empty:
            test = self.input if self.input.is_file() else Path(empty.name)
            limits = Options(time_limit=600, memory_limit=4096, output_limit=4096)
            [result] = run_judge([test], list(map(str, self.command)), limits)
        return result.memory_kib / 1024


class Verdict(NamedTuple):
    result: str
    target: str
    met: bool


class Measured(NamedTuple):
    ours: str
    baseline: str
    verdict: Verdict


# Takes our median time and the baseline's median time, and says whether the target is met.
Target = Callable[[float, float], Verdict]


def at_most(ratio: float) -> Target:
    return lambda ours, theirs: Verdict(
        f"{ours / theirs:.2f}x the time", f"at most {ratio:g}x", ours <= ratio * theirs
    )


def faster_by(ratio: float) -> Target:
    return lambda ours, theirs: Verdict(
        f"{theirs / ours:.2f}x faster", f"at least {ratio:g}x", theirs >= ratio * ours
    )


def longer_by_at_most(seconds: float) -> Target:
    return lambda ours, theirs: Verdict(
        f"{ours - theirs:.3f} s more", f"at most {seconds:g} s more", ours - theirs <= seconds
    )


class Row(NamedTuple):
    work: str
    ours: Side
    baseline: Side
    target: Target
    agree: Callable[[bytes, bytes], bool] = bytes.__eq__
    # An optional memory target. It takes our peak memory and the baseline's, in MiB.
    memory_target: Callable[[float, float], Verdict] | None = None
    once: bool = False  # For work that takes minutes: time only the run that checks the answers.

    def measure(self, runs: int) -> Measured:
        """Time both commands `runs` times, alternating between them, and compare the medians.

        An extra first run of each command checks that the outputs agree, and warms the caches.
        """
        ours, our_output = self.ours.run(keep_output=True)
        theirs, their_output = self.baseline.run(keep_output=True)
        if not self.agree(our_output, their_output):
            raise UserError(f"{self.work}: the two sides gave different answers")
        if not self.once:
            pairs = [(self.ours.run()[0], self.baseline.run()[0]) for _ in range(runs)]
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        verdict = self.target(ours, theirs)
        if self.memory_target:
            memory = self.memory_target(self.ours.peak_mebibytes(), self.baseline.peak_mebibytes())
            verdict = Verdict(
                f"{verdict.result}, {memory.result}",
                f"{verdict.target}, {memory.target}",
                verdict.met and memory.met,
            )
        note = ", one run" if self.once else ""
        return Measured(f"{ours:.4f} s{note}", f"{theirs:.4f} s{note}", verdict)

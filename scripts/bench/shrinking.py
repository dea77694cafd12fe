"""Rows for shrinking through the generator, against shrinking the text with a validator."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from everyday import shell
from measure import Measured, Row, Verdict, at_most
from shrink_tasks import TASKS, Task

FAILURES = 3  # Each row shrinks the first so many failing inputs, from seed 1 on.
MOST_GROWTH = 1.5
_FAILED_SEED = rb"seed (\d+): WA"
_PYTHON = shlex.quote(sys.executable)
_STRESS = f'{_PYTHON} "$2/cardjudge" stress wrong.py brute.py'


class Shrinking(NamedTuple):
    work: str
    task: Task
    folder: Path

    def _failing_seeds(self) -> list[int]:
        """Also write a generator for each, which prints that input and has no draws to shrink."""
        seeds = [0]
        for _ in range(FAILURES):
            search = f"! {_STRESS} gen.py --seed {seeds[-1] + 1} --shrink-time 0"
            _, report = shell(self.folder, search).run(keep_output=True)
            seeds.append(seed := int(re.findall(_FAILED_SEED, report)[0]))
            original = shlex.quote(str(self.folder / f"stress-wrong-{seed}.in"))
            (self.folder / f"print{seed}").write_text(f"#!/bin/sh\nexec cat {original}\n")
            (self.folder / f"print{seed}").chmod(0o755)
        return seeds[1:]

    def measure(self, runs: int) -> Measured:
        seeds = self._failing_seeds()
        each = f"rm -f %s*; for s in {' '.join(map(str, seeds))}; do ! {_STRESS} %s; done"
        ours, theirs, timing = Row(
            self.work,
            shell(self.folder, each % ("drawn", "gen.py --seed $s --save drawn$s")),
            shell(self.folder, each % ("cut", "print$s --validator validate.py --save cut$s")),
            at_most(3),
            lambda *reports: all(
                len(re.findall(_FAILED_SEED, each)) == FAILURES for each in reports
            ),
        ).measure(runs)
        for seed in seeds:
            shell(self.folder, f"{_PYTHON} validate.py < drawn{seed}.in").run()
        words = max(len((self.folder / f"drawn{seed}.in").read_text().split()) for seed in seeds)
        most = int(MOST_GROWTH * self.task.smallest)
        verdict = Verdict(
            f"{timing.result}; valid, at most {words} words",
            f"{timing.target}; {most} words",
            timing.met and words <= most,
        )
        return Measured(ours, theirs, verdict)


def through_generator(folder: Path) -> Iterator[Shrinking]:
    for task in TASKS:
        (home := folder / task.name).mkdir()
        for name, source in task.sources().items():
            (home / name).write_text(source)
        work = f"shrinking the draws of '{task.name}', against shrinking its text with a validator"
        yield Shrinking(work, task, home)

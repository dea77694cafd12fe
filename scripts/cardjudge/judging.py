"""Calling the judge binary, which does all running under limits and all comparing."""

import argparse
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardjudge.build import build_programs
from cardjudge.cli import UserError, shown
from cardjudge.places import JUDGE_OPTIONS, program_path
from cardjudge.problems import Problem

# The judge's long options by name. True stands for a flag, and a list for a repeated option.
Settings = dict[str, str | bool | list[str]]

COMPARISON_OPTIONS = (
    "compare",
    "ignore-case",
    "float-tolerance",
    "float-absolute-tolerance",
    "float-relative-tolerance",
)
_REPEATED_OPTIONS = ("checker-arg", "copy")


class TestResult(NamedTuple):
    name: str
    verdict: str
    cpu_seconds: float = 0
    wall_seconds: float = 0
    memory_kib: int = 0
    exit_code: int | None = None
    signal: int | None = None
    message: str = ""
    points: float | None = None


class Suite(NamedTuple):
    """One solution's results. A solution that does not compile has one, a CE."""

    name: str
    results: list[TestResult]
    # For a package's submission: why it misses its folder's verdict, or "" if it has it.
    mismatch: str | None = None

    @property
    def first_failure(self) -> TestResult | None:
        return next((result for result in self.results if result.verdict != "AC"), None)

    @property
    def verdict(self) -> str:
        return self.first_failure.verdict if self.first_failure else "AC"


@cache
def _option_rows() -> list[tuple[str, ...]]:
    """The judge's own table: name, letter, value and help. A row with no name is a heading."""
    rows = [line for line in JUDGE_OPTIONS.read_text().splitlines() if line.startswith("{")]
    return [tuple(json.loads(f"[{row[1:-2]}]")) for row in rows]


def add_judge_options(parser: argparse.ArgumentParser, without: Sequence[str] = ()) -> None:
    for name, letter, value, text in _option_rows():
        if not name:
            group = parser.add_argument_group(text.lower())
        elif name not in (*without, "json", "strip-prefix", "input-as-arguments"):
            spellings = [f"-{letter}"] * bool(letter) + [f"--{name}"]
            if value:
                action = "append" if name in _REPEATED_OPTIONS else "store"
                group.add_argument(*spellings, dest=name, metavar=value, action=action, help=text)
            else:
                group.add_argument(
                    *spellings, dest=name, action="store_const", const=True, help=text
                )


def settings_from(arguments: argparse.Namespace) -> Settings:
    given = vars(arguments)
    names = (name for name, *_ in _option_rows() if name != "json")
    return {name: given[name] for name in names if given.get(name) is not None}


def judge_version() -> str:
    build_programs()
    return subprocess.check_output([program_path("judge"), "--version"], text=True).split()[-1]


def settings_for(problem: Problem, overrides: Settings) -> Settings:
    settings: Settings = {
        "time-limit": str(problem.time_limit),
        "memory-limit": str(problem.memory_limit),
    }
    if "checker" not in overrides and "interactor" not in overrides:
        settings["compare"] = problem.compare
        if problem.float_tolerance is not None:
            settings["float-tolerance"] = str(problem.float_tolerance)
    return settings | overrides


def _as_words(settings: Settings) -> list[str]:
    words = []
    for name, value in settings.items():
        if isinstance(value, bool):
            words.append(f"--{name}")
        else:
            words += [f"--{name}={item}" for item in ([value] if isinstance(value, str) else value)]
    return words


def run_judge(
    tests: Iterable[Path], command: list[str], settings: Settings, *, show: bool = False
) -> list[TestResult]:
    """With `show`, the judge's own report goes to standard output."""
    with open(os.memfd_create("report"), encoding="utf-8") as report:
        call = [str(program_path("judge")), "run", f"--json=/dev/fd/{report.fileno()}"]
        process = subprocess.run(
            [*call, *_as_words(settings), *map(shown, tests), "--", *command],
            stdout=None if show else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            pass_fds=[report.fileno()],
            check=False,
        )
        text = report.read()
    errors = process.stderr.decode(errors="replace")
    if process.returncode == -signal.SIGPIPE:
        raise BrokenPipeError
    if not text:
        cause = errors.splitlines()[-1] if errors else f"ended with status {process.returncode}"
        raise UserError(cause.removeprefix("judge: "))
    sys.stderr.write(errors)
    return [TestResult(**test) for test in json.loads(text)["tests"]]


def exit_code_of(suites: list[Suite]) -> int:
    if any(result.verdict == "JE" for suite in suites for result in suite.results):
        return 2
    faults = (suite.first_failure if suite.mismatch is None else suite.mismatch for suite in suites)
    return int(any(faults))

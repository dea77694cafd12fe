"""Calling the judge binary, which does all running under limits and all comparing."""

import argparse
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardjudge.build import build_programs
from cardjudge.cli import UserError, shown
from cardjudge.places import JUDGE_OPTIONS, program_path
from cardjudge.problems import Problem

# The judge's long options by name. True stands for a flag, a list for a repeated option, and a
# Path for a checker or an interactor that is still to be compiled.
Settings = dict[str, str | bool | list[str] | Path]

COMPARISON_OPTIONS = (
    "compare",
    "ignore-case",
    "float-tolerance",
    "float-absolute-tolerance",
    "float-relative-tolerance",
)
_REPEATED_OPTIONS = ("checker-arg", "copy")
_warnings_shown: set[str] = set()
_running: set[subprocess.Popen[bytes]] = set()
_stopping: list[bool] = []


class Test(NamedTuple):
    name: str
    input: Path
    answer: Path | None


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
    total: int = 0  # How many tests there are, if it may not have run on them all.

    @property
    def has_run(self) -> bool:
        first = self.results[0]
        return first.name != "compile" or first.exit_code is not None or first.signal is not None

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


def number_in(settings: Settings, name: str, usual: float) -> float:
    with suppress(ValueError):  # The judge names the fault.
        if 0 < (number := float(str(settings.get(name)))) <= 1e9:
            return number
    return usual


def settings_for(problem: Problem, overrides: Settings) -> Settings:
    """A checker, an interactor or --compare that is given takes the place of the problem's."""
    own: dict[str, object] = {
        "time-limit": problem.time_limit,
        "memory-limit": problem.memory_limit,
        "input-file": problem.input_file,
        "output-file": problem.output_file,
    }
    jury = {
        "checker": None if "compare" in overrides else problem.checker,
        "interactor": problem.interactor,
    }
    if any(path and role not in overrides for role, path in jury.items()):
        own |= {**jury, "protocol": problem.protocol, "full-points": problem.full_points}
    elif not overrides.keys() & jury.keys():
        own |= {"compare": problem.compare, "float-tolerance": problem.float_tolerance}
    given = {name: value for name, value in own.items() if value is not None}
    return {
        name: value if isinstance(value, Path) else str(value) for name, value in given.items()
    } | overrides


def _as_words(settings: Settings) -> list[str]:
    words = []
    for name, value in settings.items():
        if isinstance(value, bool):
            words.append(f"--{name}")
        else:
            words += [
                f"--{name}={item}" for item in (value if isinstance(value, list) else [value])
            ]
    return words


def _failure(process: subprocess.CompletedProcess[bytes]) -> Exception:
    if process.returncode == -signal.SIGPIPE:
        return BrokenPipeError()
    lines = process.stderr.decode(errors="replace").splitlines()
    return UserError(
        lines[-1].removeprefix("judge: ")
        if lines
        else f"the judge ended with status {process.returncode}"
    )


def call_judge(words: list[str], content: bytes = b"", *, inherit: bool = False) -> bytes:
    """With `inherit` it has our standard output and descriptors, which a report's path may name."""
    process = subprocess.run(
        [program_path("judge"), *words],
        input=content,
        stdout=None if inherit else subprocess.PIPE,
        stderr=subprocess.PIPE,
        close_fds=not inherit,
        check=False,
    )
    if process.returncode != 0:
        raise _failure(process)
    return process.stdout


def judge_version() -> str:
    build_programs()
    return call_judge(["--version"]).decode().split()[-1]


def list_tests(paths: Iterable[Path]) -> list[Test]:
    build_programs()
    fields = iter(os.fsdecode(call_judge(["list", *map(shown, paths)])).split("\0"))
    triples = zip(fields, fields, fields, strict=False)
    return [
        Test(name, Path(given), Path(answer) if answer else None) for name, given, answer in triples
    ]


def stop_judges() -> None:
    """End the judges that other threads wait for, and any that they would start."""
    _stopping.append(True)
    for process in list(_running):
        process.terminate()


def _run_stoppably(
    words: list[str], sink: int | None, report: int
) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        words, stdin=subprocess.DEVNULL, stdout=sink, stderr=pipe, pass_fds=[report]
    ) as process:
        _running.add(process)
        try:
            if _stopping:
                raise KeyboardInterrupt
            output, errors = process.communicate()
        finally:
            process.terminate()
            _running.discard(process)
    return subprocess.CompletedProcess(words, process.returncode, output, errors)


def judge_with_text(
    tests: Iterable[Path],
    command: list[str],
    settings: Settings,
    sink: int | None = subprocess.PIPE,
) -> tuple[list[TestResult], str]:
    """The judge's own report goes to `sink`, and is returned too if that is a pipe."""
    with open(os.memfd_create("report"), encoding="utf-8") as report:
        # With nobody to read the text, the judge is spared gathering its evidence.
        silent = sink == subprocess.DEVNULL
        call = [
            str(program_path("judge")),
            "run",
            "--json=-" if silent else f"--json=/dev/fd/{report.fileno()}",
        ]
        words = [*call, *_as_words(settings), *map(shown, tests), "--", *command]
        process = _run_stoppably(words, report.fileno() if silent else sink, report.fileno())
        report.seek(0)
        text = report.read()
    if process.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    if not text or process.returncode < 0:
        raise _failure(process)
    for line in process.stderr.decode(errors="replace").splitlines():
        if sink is None or line not in _warnings_shown:
            _warnings_shown.add(line)
            print(line, file=sys.stderr)
    results = [TestResult(**test) for test in json.loads(text)["tests"]]
    return results, (process.stdout or b"").decode(errors="replace")


def run_judge(
    tests: Iterable[Path], command: list[str], settings: Settings, *, show: bool = False
) -> list[TestResult]:
    """With `show`, the judge's own report goes to standard output."""
    return judge_with_text(tests, command, settings, None if show else subprocess.DEVNULL)[0]


def exit_code_of(suites: list[Suite]) -> int:
    if any(result.verdict == "JE" for suite in suites for result in suite.results):
        return 2
    faults = (suite.first_failure if suite.mismatch is None else suite.mismatch for suite in suites)
    return int(any(faults))

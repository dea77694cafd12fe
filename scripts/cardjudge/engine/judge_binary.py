"""Calling the judge binary, which runs programs under limits and compares their output.

No other module calls the judge.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, NamedTuple

from cardjudge.base.console import pass_on, shown, terminal_columns
from cardjudge.base.environment import program_environment
from cardjudge.base.errors import NoProgramError, UserError
from cardjudge.base.model import Result, Test
from cardjudge.base.options import Options
from cardjudge.base.places import JUDGE_OPTIONS, program_path
from cardjudge.base.processes import child
from cardjudge.engine.cmake import build_programs

_warnings_shown: set[str] = set()
# The tests' files that have changed while a program ran. The program may have written them.
changed_files: list[str] = []


class OptionRow(NamedTuple):
    """A row of the option table in judge/options.inc. A row without a name is a heading."""

    name: str
    letter: str
    value: str
    help: str


def option_rows() -> list[OptionRow]:
    rows = [line for line in JUDGE_OPTIONS.read_text().splitlines() if line.startswith("{")]
    return [OptionRow(*json.loads(f"[{row[1:-2]}]")) for row in rows]


@cache
def judge_path() -> str:
    """Build the judge if it is out of date, and return its path."""
    build_programs()
    return str(program_path("judge"))


def relay_command() -> list[str]:
    """Return the command prefix that starts a program inside a sandbox.

    The relay tells the judge, which is outside the sandbox, how the program ended.
    """
    return [judge_path(), "relay"]


def _exception_for(status: int, errors: bytes, kind: type[UserError] = UserError) -> BaseException:
    if status in (-signal.SIGINT, -signal.SIGHUP):
        return KeyboardInterrupt(-status)
    if status == -signal.SIGPIPE:
        return BrokenPipeError()
    lines = errors.decode(errors="replace").splitlines() or [
        f"the judge ended with status {status}"
    ]
    return kind(lines[-1].removeprefix("judge: "))


def _call_judge(*words: str, inherit: bool = False) -> tuple[bytes, bytes]:
    """Run the judge with these arguments, and return its standard output and standard error.

    With `inherit`, the judge inherits our standard output and open file descriptors. It needs them
    to check a report path such as /dev/stdout or /dev/fd/3.
    """
    streams = {"stdout": None if inherit else PIPE, "stderr": PIPE, "close_fds": not inherit}
    with child([judge_path(), *words], own_group=False, **streams) as process:
        output, errors = process.communicate()
    if process.returncode != 0:
        raise _exception_for(process.returncode, errors)
    return output, errors


def _print_warnings(errors: bytes, *, repeat: bool) -> None:
    """Print the judge's warnings. Without `repeat`, skip any that were printed before."""
    for warning in errors.decode(errors="replace").splitlines():
        if repeat or warning not in _warnings_shown:
            _warnings_shown.add(warning)
            pass_on(warning)


def judge_version() -> str:
    return _call_judge("--version")[0].decode().split()[-1]


def list_tests(paths: Iterable[Path], *, with_warnings: bool = False) -> list[Test]:
    """Return the tests found at `paths`, with the names and in the order that the judge reports."""
    listing, warnings = _call_judge("list", *map(shown, paths))
    if with_warnings:
        _print_warnings(warnings, repeat=True)
    fields = iter(os.fsdecode(listing).split("\0"))
    triples = zip(fields, fields, fields, strict=False)
    return [
        Test(name, Path(given), Path(answer) if answer else None) for name, given, answer in triples
    ]


def check_report_path(path: Path, ending: str, tests: list[Path], used: Iterable[Path]) -> None:
    """Ask the judge whether a report may be saved at `path`, and raise UserError if not.

    `ending` is the extension of the report's format. `tests` and `used` are the paths that the run
    reads, which a report must not overwrite.
    """
    searched = [
        each
        for each in tests
        if each.is_dir() or (each.is_file() and each.suffix.lower() != ".zip")
    ]
    words = [*map(shown, searched), "--", *map(str, [*tests, *used])]
    _call_judge("report", ending, str(path), *words, inherit=True)


def _run_command(
    paths: Iterable[Path], command: list[str], options: Options, report: str
) -> list[str]:
    start = [judge_path(), "run", "--details", f"--json={report}"]
    return [*start, *options.arguments(), *map(shown, paths), "--", *command]


def _environment() -> dict[str, str]:
    """Return the programs' environment, with the module search paths made absolute.

    Relative paths would break, because programs do not start in the user's working directory.
    """
    environment = program_environment()
    for name in ("PYTHONPATH", "NODE_PATH"):
        if folders := environment.get(name):
            environment[name] = ":".join(map(os.path.abspath, folders.split(":")))
    return environment


def _results(report: bytes, status: int, errors: bytes) -> list[Result]:
    if not report or status < 0:
        raise _exception_for(status, errors)
    content = json.loads(report)
    if content.get("cannot_start"):
        raise _exception_for(status, errors, NoProgramError)
    changed_files.extend(content["changed_files"])
    return [
        Result(
            **{key: value for key, value in test.items() if key in Result._fields},
            is_explained=test["position"] == content["explained"],
        )
        for test in content["tests"]
    ]


@contextmanager
def _report_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "report.json")).touch()
        yield path


def _wait_for_output(judge: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
    try:
        return judge.communicate()
    except KeyboardInterrupt:
        judge.terminate()
        # A warning may say where the judge kept a test that changed.
        _print_warnings(judge.communicate()[1], repeat=False)
        raise


def run_judge(paths: Iterable[Path], command: list[str], options: Options) -> list[Result]:
    """Run the command on the tests at `paths`, and return the results in natural order."""
    options = options._replace(columns=terminal_columns(sys.stdout))
    streams: dict[str, Any] = {"env": _environment(), "stdin": DEVNULL, "stderr": PIPE}
    if options.verdicts_only:
        with _report_file() as path:
            words = _run_command(paths, command, options, str(path))
            with child(words, stdout=sys.stdout, **streams) as process:
                _, errors = _wait_for_output(process)
            report = path.read_bytes()
    else:
        words = _run_command(paths, command, options, "-")
        with child(words, stdout=PIPE, **streams) as process:
            report, errors = _wait_for_output(process)
    results = _results(report, process.returncode, errors)
    _print_warnings(errors, repeat=options.verdicts_only)
    return results


class Conversation(NamedTuple):
    """A running program under the judge's limits.

    The standard input and output of `process` are connected to the program.
    """

    process: subprocess.Popen[bytes]
    report: Path

    def result(self) -> Result:
        """Wait for the program to exit, and return its result. Call this after its output ends."""
        _, errors = self.process.communicate()
        return _results(self.report.read_bytes(), self.process.returncode, errors or b"")[0]


@contextmanager
def converse(
    command: list[str], options: Options, streams: Mapping[str, int | None] = {}
) -> Iterator[Conversation]:
    """Start a program under the judge's limits, so that the caller can talk to it.

    Its standard streams are pipes. `streams` overrides that with Popen arguments, such as
    {"stderr": None}.
    """
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **streams}
    with _report_file() as report:
        (test := report.with_name("talk.in")).touch()
        run_options = options._replace(own_streams=True, jobs=1, scratch_tests=True)
        words = _run_command([test], command, run_options, str(report))
        with child(words, own_group=False, env=_environment(), bufsize=0, **streams) as process:
            yield Conversation(process, report)

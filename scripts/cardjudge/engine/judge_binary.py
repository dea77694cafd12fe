"""The only caller of the judge binary, which does all running under limits and all comparing."""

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

from cardjudge.base.console import pass_on, shown
from cardjudge.base.environment import program_environment
from cardjudge.base.errors import NoProgramError, UserError
from cardjudge.base.model import Result, Test
from cardjudge.base.options import Options
from cardjudge.base.places import JUDGE_OPTIONS, program_path
from cardjudge.base.processes import child
from cardjudge.engine.cmake import build_programs

_warnings_shown: set[str] = set()


class OptionRow(NamedTuple):
    """A row of the judge's own table of options. One with no name is a heading."""

    name: str
    letter: str
    value: str
    help: str


def option_rows() -> list[OptionRow]:
    rows = [line for line in JUDGE_OPTIONS.read_text().splitlines() if line.startswith("{")]
    return [OptionRow(*json.loads(f"[{row[1:-2]}]")) for row in rows]


@cache
def judge_path() -> str:
    build_programs()
    return str(program_path("judge"))


def relay_command() -> list[str]:
    """Goes before a program inside a sandbox, so that the judge outside learns how it ended."""
    return [judge_path(), "relay"]


def _failure(status: int, errors: bytes, kind: type[UserError] = UserError) -> BaseException:
    if status in (-signal.SIGINT, -signal.SIGHUP):
        return KeyboardInterrupt(-status)
    if status == -signal.SIGPIPE:
        return BrokenPipeError()
    lines = errors.decode(errors="replace").splitlines() or [
        f"the judge ended with status {status}"
    ]
    return kind(lines[-1].removeprefix("judge: "))


def _ask(*words: str, inherit: bool = False) -> tuple[bytes, bytes]:
    """With `inherit` it has our standard output and descriptors, which a report's path may name."""
    streams = {"stdout": None if inherit else PIPE, "stderr": PIPE, "close_fds": not inherit}
    with child([judge_path(), *words], own_group=False, **streams) as process:
        output, errors = process.communicate()
    if process.returncode != 0:
        raise _failure(process.returncode, errors)
    return output, errors


def _pass_on_warnings(errors: bytes, *, again: bool) -> None:
    for warning in errors.decode(errors="replace").splitlines():
        if again or warning not in _warnings_shown:
            _warnings_shown.add(warning)
            pass_on(warning)


def judge_version() -> str:
    return _ask("--version")[0].decode().split()[-1]


def list_tests(paths: Iterable[Path], *, with_warnings: bool = False) -> list[Test]:
    """In the order in which the judge reports them, and with its names."""
    listing, warnings = _ask("list", *map(shown, paths))
    if with_warnings:
        _pass_on_warnings(warnings, again=True)
    fields = iter(os.fsdecode(listing).split("\0"))
    triples = zip(fields, fields, fields, strict=False)
    return [
        Test(name, Path(given), Path(answer) if answer else None) for name, given, answer in triples
    ]


def check_report_path(path: Path, ending: str, tests: list[Path], used: Iterable[Path]) -> None:
    """By the judge's own rule on what a report may replace. The run reads `tests` and `used`."""
    searched = [
        each
        for each in tests
        if each.is_dir() or (each.is_file() and each.suffix.lower() != ".zip")
    ]
    words = [*map(shown, searched), "--", *map(str, [*tests, *used])]
    _ask("report", ending, str(path), *words, inherit=True)


def _run_words(
    paths: Iterable[Path], command: list[str], options: Options, report: str
) -> list[str]:
    own = [judge_path(), "run", "--details", f"--json={report}"]
    return [*own, *options.arguments(), *map(shown, paths), "--", *command]


def _environment() -> dict[str, str]:
    """For programs that start in another folder than the person's."""
    environment = program_environment()
    for name in ("PYTHONPATH", "NODE_PATH"):
        if folders := environment.get(name):
            environment[name] = ":".join(map(os.path.abspath, folders.split(":")))
    return environment


def _results(report: bytes, status: int, errors: bytes) -> list[Result]:
    if not report or status < 0:
        raise _failure(status, errors)
    content = json.loads(report)
    if content.get("cannot_start"):
        raise _failure(status, errors, NoProgramError)
    return [Result(**test) for test in content["tests"]]


@contextmanager
def _report_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "report.json")).touch()
        yield path


def _output_of(judge: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
    try:
        return judge.communicate()
    except KeyboardInterrupt:
        judge.terminate()
        _pass_on_warnings(judge.communicate()[1], again=False)  # It may have put a test back.
        raise


def run_judge(paths: Iterable[Path], command: list[str], options: Options) -> list[Result]:
    """Run the command on the tests at `paths`, and return the results in natural order."""
    streams: dict[str, Any] = {"env": _environment(), "stdin": DEVNULL, "stderr": PIPE}
    if options.verdicts_only:
        with _report_file() as path:
            words = _run_words(paths, command, options, str(path))
            with child(words, stdout=sys.stdout, **streams) as process:
                _, errors = _output_of(process)
            report = path.read_bytes()
    else:
        words = _run_words(paths, command, options, "-")
        with child(words, stdout=PIPE, **streams) as process:
            report, errors = _output_of(process)
    results = _results(report, process.returncode, errors)
    _pass_on_warnings(errors, again=options.verdicts_only)
    return results


class Conversation(NamedTuple):
    """A program under the judge's limits. The process's input and output are the program's."""

    process: subprocess.Popen[bytes]
    report: Path

    def result(self) -> Result:
        """Once its output has ended."""
        _, errors = self.process.communicate()
        return _results(self.report.read_bytes(), self.process.returncode, errors or b"")[0]


@contextmanager
def converse(
    command: list[str], options: Options, streams: Mapping[str, int | None] = {}
) -> Iterator[Conversation]:
    """`streams` are Popen's, for those that are not to be pipes."""
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **streams}
    with _report_file() as report:
        (test := report.with_name("talk.in")).touch()
        alone = options._replace(own_streams=True, jobs=1, scratch_tests=True)
        words = _run_words([test], command, alone, str(report))
        with child(words, own_group=False, env=_environment(), bufsize=0, **streams) as process:
            yield Conversation(process, report)

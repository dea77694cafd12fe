"""Saving reports, but never over a file that the run reads or that is no report."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardjudge.base.errors import UserError
from cardjudge.base.files import write_files
from cardjudge.base.model import Run
from cardjudge.base.options import Changes, Options
from cardjudge.engine.judge_binary import check_report_path

ENDINGS = {"csv": ".csv", "junit": ".xml", "json": ".json"}


def _files_named_by(options: Options) -> list[Path]:
    named = list(map(Path, options.checker_arg))
    for checker in filter(None, (options.checker, options.interactor)):
        with suppress(ValueError):  # The judge names a command that cannot be split.
            named += [checker.source] if checker.source else map(Path, shlex.split(checker.command))
    for copy in options.copy:
        named += [copy, *copy.rglob("*")]
    return named


def check_reports(
    reports: Mapping[str, Path], tests: list[Path], reads: Iterable[Path], changes: Changes
) -> None:
    """`reports` has a path for some of the kinds in ENDINGS."""
    if len({path.resolve() for path in reports.values()}) < len(reports):
        raise UserError("two reports have the same file; give each its own")
    used = [*reads, *_files_named_by(Options(**changes))]
    for kind, path in reports.items():
        check_report_path(path, ENDINGS[kind], tests, used)


def save_reports(reports: Mapping[str, Path], runs: Sequence[Run]) -> None:
    from cardjudge.judging.formats import FORMATS  # Here, since most runs start faster without it.

    write_files(
        {path: FORMATS[kind](runs).encode() for kind, path in reports.items()}, replace=True
    )

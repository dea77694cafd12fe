"""Saving reports, without overwriting a file that the run reads or that is not a report."""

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
        with suppress(ValueError):  # The judge will report a command that cannot be split.
            named += [checker.source] if checker.source else map(Path, shlex.split(checker.command))
    for copy in options.copy:
        named += [copy, *copy.rglob("*")]
    return named


def check_reports(
    reports: Mapping[str, Path], tests: list[Path], reads: Iterable[Path], changes: Changes
) -> None:
    """Raise UserError if a report cannot safely be saved at its path.

    `reports` maps formats, which are keys of ENDINGS, to paths. A report must not overwrite the
    tests, the files in `reads`, or a file that an option in `changes` names.
    """
    if len({path.resolve() for path in reports.values()}) < len(reports):
        raise UserError("two reports have the same file; give each its own")
    used = [*reads, *_files_named_by(Options(**changes))]
    for kind, path in reports.items():
        check_report_path(path, ENDINGS[kind], tests, used)


def save_reports(reports: Mapping[str, Path], runs: Sequence[Run]) -> None:
    # Imported late, because most runs do not need it and start faster.
    from cardjudge.judging.formats import FORMATS

    write_files(
        {path: FORMATS[kind](runs).encode() for kind, path in reports.items()}, replace=True
    )

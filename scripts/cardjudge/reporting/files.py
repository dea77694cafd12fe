"""Writing reports to files, by the judge's own rule on what a report may replace."""

from collections.abc import Iterable
from pathlib import Path

from cardjudge.cli import shown
from cardjudge.judging import call_judge


def save_report(
    path: Path, ending: str, content: bytes, tests: Iterable[Path], used: Iterable[Path]
) -> None:
    """Whole or not at all. With no content it only checks. The run reads `tests` and `used`."""
    tests = list(tests)
    folders = [
        each
        for each in tests
        if each.is_dir() or (each.is_file() and each.suffix.lower() != ".zip")
    ]
    words = [*map(shown, folders), "--", *map(str, [*tests, *used])]
    call_judge(["report", ending, str(path), *words], content, inherit=True)

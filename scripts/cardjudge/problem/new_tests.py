"""Saving a test without overwriting anything."""

import os
import re
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.files import write_files
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import problem_near


def save_test(stem: str, text: bytes, answer: bytes | None) -> str:
    """Return the files' names, for a message."""
    files = {f"{stem}.in": text} | ({} if answer is None else {f"{stem}.ans": answer})
    write_files({Path(name): content for name, content in files.items()})
    return " and ".join(files)


def folder_for_tests(near: Path) -> Path:
    """Where a source in the folder `near` finds its tests. If it has none, a new tests/."""
    folder = problem_near(near / "problem.toml").testdata
    if folder.resolve() == near.resolve() and not list_tests([near]):
        return near / "tests"
    return folder


def save_as_next_test(folder: Path, text: bytes, answer: bytes | None, start: str = "") -> str:
    """Its name is `start` and the next number."""
    names = os.listdir(folder) if folder.exists() else []
    pattern = re.compile(rf"{re.escape(start)}([0-9]+)(\.|$)", re.IGNORECASE)
    numbers = [int(found[1]) for found in map(pattern.match, names) if found]
    return save_test(shown(folder / f"{start}{max(numbers, default=0) + 1}"), text, answer)

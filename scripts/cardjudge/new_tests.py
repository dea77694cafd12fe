"""Saving a test without overwriting anything."""

import os
import re
from pathlib import Path

from cardjudge.cli import shown
from cardjudge.judging import list_tests
from cardjudge.problems import problem_beside, tests_in


def save_test(stem: str, text: bytes, answer: bytes | None) -> str:
    """Return the files' names, for a message."""
    files = {f"{stem}.in": text} | ({} if answer is None else {f"{stem}.ans": answer})
    for name, content in files.items():
        with open(name, "xb") as file:
            file.write(content)
    return " and ".join(files)


def folder_for_tests(near: Path) -> Path:
    """Where a source in the folder `near` finds its tests. If it has none, a new tests/."""
    problem = problem_beside(near / "problem.toml")
    folder = problem.testdata if problem else tests_in(near)
    return (
        near / "tests" if folder.resolve() == near.resolve() and not list_tests([near]) else folder
    )


def save_as_next_test(folder: Path, text: bytes, answer: bytes | None) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    numbers = [
        int(found[1]) for name in os.listdir(folder) if (found := re.match(r"([0-9]+)(\.|$)", name))
    ]
    return save_test(shown(folder / str(max(numbers, default=0) + 1)), text, answer)

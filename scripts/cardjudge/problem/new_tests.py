"""Saving a test without overwriting anything."""

import os
import re
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.files import write_files
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import problem_near


def save_test(stem: str, text: bytes, answer: bytes | None) -> str:
    """Write STEM.in, and STEM.ans if there is an answer. Return the file names for a message."""
    files = {f"{stem}.in": text} | ({} if answer is None else {f"{stem}.ans": answer})
    write_files({Path(name): content for name, content in files.items()})
    return " and ".join(files)


def folder_for_tests(near: Path) -> Path:
    """Return the directory in which to save a new test for a source in the directory `near`.

    That is where the source's tests are looked for, or near/tests if there are no tests yet.
    """
    folder = problem_near(near / "problem.toml").testdata
    if folder.resolve() == near.resolve() and not list_tests([near]):
        return near / "tests"
    return folder


def save_as_next_test(folder: Path, text: bytes, answer: bytes | None, start: str = "") -> str:
    """Save a test named `start` plus the next number, such as A_3 after A_2 for the start "A_".

    Return the file names for a message.
    """
    names = os.listdir(folder) if folder.exists() else []
    pattern = re.compile(rf"{re.escape(start)}([0-9]+)(\.|$)", re.IGNORECASE)
    numbers = [int(found[1]) for found in map(pattern.match, names) if found]
    return save_test(shown(folder / f"{start}{max(numbers, default=0) + 1}"), text, answer)

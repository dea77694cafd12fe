"""Saving a test without overwriting anything."""

import os
import re
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import write_files
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import problem_near
from cardjudge.problem.rounds import own_tests, owners_of


class KnownTestError(UserError):
    """A test was not added, since there is one with the same input."""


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
    if folder.resolve() == near.resolve() and not own_tests(list_tests([near]), near):
        return near / "tests"
    return folder


def _holds(path: Path, text: bytes) -> bool:
    """Line ends, and spaces at the ends of lines, make no difference."""

    def lines(text: bytes) -> list[bytes]:
        return [line.rstrip() for line in text.rstrip().splitlines()]

    return path.stat().st_size <= 3 * len(text) + 100 and lines(path.read_bytes()) == lines(text)


def _refuse_a_copy(folder: Path, text: bytes, answer: bytes | None, start: str) -> None:
    for test in own_tests(list_tests([folder]), folder):
        is_its = not start or owners_of(
            os.path.relpath(test.input, folder), [start[:-1].casefold()]
        )
        if is_its and (test.answer or answer is None) and _holds(test.input, text):
            differs = test.answer and answer is not None and not _holds(test.answer, answer)
            raise KnownTestError(
                f"nothing was added, since {shown(test.input)} already has this input"
                + (", with another answer" if differs else "")
            )


def save_as_next_test(folder: Path, text: bytes, answer: bytes | None, start: str = "") -> str:
    """Save a test named `start` plus the next number, such as A_3 after A_2 for the start "A_".

    Return the file names for a message. Raises KnownTestError.
    """
    names = os.listdir(folder) if folder.exists() else []
    if names:
        _refuse_a_copy(folder, text, answer, start)
    pattern = re.compile(rf"{re.escape(start)}([0-9]+)(\.|$)", re.IGNORECASE)
    numbers = [int(found[1]) for found in map(pattern.match, names) if found]
    return save_test(shown(folder / f"{start}{max(numbers, default=0) + 1}"), text, answer)

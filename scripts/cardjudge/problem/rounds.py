"""A round in one folder, where each problem's tests are named after its source."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import Problem

_MOST_NAMED = 5


def _is_named_after(name: str, stem: str) -> bool:
    """A_1, A1, A.in1 and A/1 are named after A, but AB is not, and 10 is not after 1."""
    goes_on = r"[^\W_]" if stem[-1].isdigit() else r"[^\W\d_]"
    return bool(re.match(f"{re.escape(stem)}(?!{goes_on})", name.casefold()))


def tests_by_source(problem: Problem, folder: Path) -> dict[str, list[Test]]:
    """By the sources' names without extensions, in lower case. Empty if the folder is no round."""
    if (folder / "problem.toml").exists():
        return {}
    stems = {path.stem.casefold() for path in folder.iterdir() if language_of(path)}
    by_stem: dict[str, list[Test]] = {}
    for test in problem.tests:
        # The longest, so that A2_1.in is A2's and not A's.
        if stem := max((s for s in stems if _is_named_after(test.name, s)), key=len, default=""):
            by_stem.setdefault(stem, []).append(test)
    return by_stem if len(by_stem) > 1 else {}


def for_sources(problem: Problem, sources: Sequence[Path]) -> Problem:
    """In a round, the problem with only the tests of these sources."""
    by_stem = tests_by_source(problem, sources[0].parent)
    if not by_stem:
        return problem
    stem = sources[0].stem.casefold()
    if stem not in by_stem or any(source.stem.casefold() != stem for source in sources):
        which = " and ".join(map(shown, sources))
        raise UserError(
            f"the tests in {shown(problem.testdata)} are named after several sources, and none "
            f"after {'both ' if len(sources) > 1 else ''}{which}; name the tests' files too, or "
            f"give --tests {shown(problem.testdata)} for them all"
        )
    list_tests(problem.paths, with_warnings=True)  # The run will see only the chosen files.
    named = {test.name for tests in by_stem.values() for test in tests}
    if others := [shown(test.input) for test in problem.tests if test.name not in named]:
        more = ", ..." if len(others) > _MOST_NAMED else ""
        note(f"not judged, since named after no source: {', '.join(others[:_MOST_NAMED])}{more}")
    return problem.with_only(by_stem[stem])


def start_of_test_names(problem: Problem, source: Path) -> str:
    """What the name of a new test must start with, for the source to be judged on it."""
    is_round = os.path.exists(problem.testdata) and tests_by_source(
        problem.with_tests(), source.parent
    )
    return f"{source.stem}_" if is_round else ""

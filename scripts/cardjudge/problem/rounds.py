"""A round in one folder, where the tests of each problem are named after its source."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from cardjudge.base.console import listed, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import Problem

# The tests that are named after each source. The key is the source's name without its extension,
# in lower case.
TestsBySource = dict[str, list[Test]]


def _is_named_after(name: str, stem: str) -> bool:
    """A_1, A1, A.in1 and A/1 are named after A, but AB is not, and 10 is not named after 1."""
    goes_on = r"[^\W_]" if stem[-1].isdigit() else r"[^\W\d_]"
    return bool(re.match(f"{re.escape(stem)}(?!{goes_on})", name))


def owners_of(name: str, stems: Collection[str]) -> list[str]:
    """The sources that a test is named after, by the first part of its path that names any.

    With A.py and A2.py, the test A2_1 is only A2's, since it has a number of its own. The test A2
    belongs to both, since it may be A's second test.
    """
    parts = name.casefold().split("/")
    for rest in ("/".join(parts[start:]) for start in range(len(parts))):
        if owners := sorted((stem for stem in stems if _is_named_after(rest, stem)), key=len):
            return owners[-1:] if re.search(r"\d", rest[len(owners[-1]) :]) else owners
    return []


def _sources_in(folder: Path) -> dict[str, str]:
    """The file name for each stem."""
    paths = sorted(filter(language_of, folder.iterdir()), reverse=True)
    return {path.stem.casefold(): path.name for path in paths}


def _tests_by_source(problem: Problem, folder: Path) -> TestsBySource:
    if (folder / "problem.toml").exists() or not problem.tests:
        return {}
    stems, by_source = _sources_in(folder), TestsBySource()
    shared = Path(os.path.commonpath([Path(test.name).parent for test in problem.tests]))
    for test in problem.tests:
        for stem in owners_of(str(Path(test.name).relative_to(shared)), stems):
            by_source.setdefault(stem, []).append(test)
    return by_source


def _sole_owner(by_source: TestsBySource) -> str | None:
    """The source that owns every test which any source owns. The folder is then no round."""
    named = {test for tests in by_source.values() for test in tests}
    return next((stem for stem in sorted(by_source) if len(by_source[stem]) == len(named)), None)


def _is_round(by_source: TestsBySource) -> bool:
    return bool(by_source) and not _sole_owner(by_source)


def _whose_the_others_are(problem: Problem, folder: Path, own: Collection[Test]) -> str:
    by_source, names = _tests_by_source(problem, folder), _sources_in(folder)
    left = dict.fromkeys(test for test in problem.tests if test not in own)
    parts = []
    for stem, tests in sorted(by_source.items()):
        if theirs := [left.pop(test) for test in tests if test in left]:
            parts.append(f"{names[stem]} has {len(theirs)}")
    if left:
        parts.append(f"no source has {listed([shown(test.input) for test in left])}")
    return ", ".join(parts)


def for_sources(problem: Problem, sources: Sequence[Path]) -> Problem:
    """The problem with only the tests of these sources, if their folder holds a round."""
    folder, stem = sources[0].parent, sources[0].stem.casefold()
    if not _is_round(by_source := _tests_by_source(problem, folder)):
        return problem
    if stem not in by_source or any(source.stem.casefold() != stem for source in sources):
        which = " and ".join(map(shown, sources))
        raise UserError(
            f"the tests in {shown(problem.testdata)} are named after several sources, and none "
            f"after {'both ' if len(sources) > 1 else ''}{which}; name the tests' files too, or "
            f"give --tests {shown(problem.testdata)} for them all"
        )
    list_tests(problem.paths, with_warnings=True)  # The run will see only the chosen files.
    own = by_source[stem]
    others = _whose_the_others_are(problem, folder, set(own))
    return problem.with_share(own, f"of the others, {others}")


def sources_of_round(problem: Problem, folder: Path) -> list[Path]:
    """The sources in the folder that have tests named after them. Empty if it holds no round."""
    if not os.path.exists(problem.testdata):
        return []
    by_source, names = _tests_by_source(problem.with_tests(), folder), _sources_in(folder)
    return [folder / names[stem] for stem in sorted(by_source)] if _is_round(by_source) else []


def start_of_test_names(problem: Problem, source: Path) -> str:
    """What the name of a new test must start with, for the source to be judged on it."""
    return f"{source.stem}_" if sources_of_round(problem, source.parent) else ""

"""Contest rounds: one directory with the sources and the tests of several problems.

Each test is named after its source. For example, A_1.in belongs to A.cpp, and B_1.in to B.py.
"""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from cardjudge.base.console import listed, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import TEST_FOLDERS, Problem
from cardjudge.problem.manifest import read_manifest

# The tests that are named after each source. The key is the source's name without its extension,
# in lower case.
TestsBySource = dict[str, list[Test]]
# What `stress` saves without --add, such as stress-a-17.in. The group is "a-17".
SAVED_BY_STRESS = re.compile(r"stress-(.+-[0-9]+)(?:\.unshrunk)?\.in")


def _is_named_after(name: str, stem: str) -> bool:
    """A_1, A1, A.in1 and A/1 are named after A, but AB is not, and 10 is not named after 1."""
    continuation = r"[^\W_]" if stem[-1].isdigit() else r"[^\W\d_]"
    return bool(re.match(f"{re.escape(stem)}(?!{continuation})", name))


def owners_of(name: str, stems: Collection[str]) -> list[str]:
    """Return the stems of the sources that a test is named after.

    The components of the test's path are tried from left to right, and the first match decides.
    With A.py and A2.py, the test A2_1 belongs only to A2, because another number follows "A2". The
    test A2 belongs to both, because it may be the second test of A.
    """
    parts = name.casefold().split("/")
    for rest in ("/".join(parts[start:]) for start in range(len(parts))):
        if owners := sorted((stem for stem in stems if _is_named_after(rest, stem)), key=len):
            return owners[-1:] if re.search(r"\d", rest[len(owners[-1]) :]) else owners
    return []


def _sources_in(folder: Path) -> dict[str, str]:
    """Map the lower-case stem of each source in the directory to the source's file name."""
    paths = sorted(filter(language_of, folder.iterdir()), reverse=True)
    return {path.stem.casefold(): path.name for path in paths}


def own_tests(tests: Sequence[Test], testdata: Path) -> list[Test]:
    """Leave out what `stress` saved, unless `testdata` is a folder for tests alone."""
    if testdata.name in TEST_FOLDERS:
        return list(tests)
    return [test for test in tests if not SAVED_BY_STRESS.fullmatch(test.input.name)]


def is_one_problem(folder: Path) -> bool:
    """A problem.toml with a title describes one problem. Without one, it only holds settings."""
    manifest = folder / "problem.toml"
    return manifest.is_file() and bool(read_manifest(manifest).title)


def _tests_by_source(problem: Problem, folder: Path) -> TestsBySource:
    tests = own_tests(problem.tests, problem.testdata)
    if not tests or is_one_problem(folder):
        return {}
    stems, by_source = _sources_in(folder), TestsBySource()
    common_parent = Path(os.path.commonpath([Path(test.name).parent for test in tests]))
    for test in tests:
        for stem in owners_of(str(Path(test.name).relative_to(common_parent)), stems):
            by_source.setdefault(stem, []).append(test)
    return by_source


def _sole_owner(by_source: TestsBySource) -> str | None:
    """Return the stem of a source that owns all the tests that have an owner, or None.

    If there is such a source, the directory holds one problem and not a round.
    """
    named = {test for tests in by_source.values() for test in tests}
    return next((stem for stem in sorted(by_source) if len(by_source[stem]) == len(named)), None)


def _is_round(by_source: TestsBySource) -> bool:
    return bool(by_source) and not _sole_owner(by_source)


def _describe_other_tests(problem: Problem, folder: Path, selected: Collection[Test]) -> str:
    """Say whose the tests outside `selected` are, such as "B.py has 2, no source has x.in"."""
    by_source, names = _tests_by_source(problem, folder), _sources_in(folder)
    left = dict.fromkeys(test for test in problem.tests if test not in selected)
    parts = []
    for stem, tests in sorted(by_source.items()):
        if theirs := [left.pop(test) for test in tests if test in left]:
            parts.append(f"{names[stem]} has {len(theirs)}")
    if own := own_tests(list(left), problem.testdata):
        parts.append(f"no source has {listed([shown(test.input) for test in own])}")
    for test in own:
        del left[test]
    if left:
        parts.append(f"stress saved {listed([shown(test.input) for test in left])}")
    return ", ".join(parts)


def for_sources(problem: Problem, sources: Sequence[Path]) -> Problem:
    """Return the problem without what `stress` saved, and in a round with these sources' tests.

    In a round, raise UserError unless the sources have the same stem and tests named after it.
    """
    folder, stem = sources[0].parent, sources[0].stem.casefold()
    if not _is_round(by_source := _tests_by_source(problem, folder)):
        selected = own_tests(problem.tests, problem.testdata)
    elif stem in by_source and all(source.stem.casefold() == stem for source in sources):
        selected = by_source[stem]
    else:
        which = " and ".join(map(shown, sources))
        raise UserError(
            f"the tests in {shown(problem.testdata)} are named after several sources, and none "
            f"after {'both ' if len(sources) > 1 else ''}{which}; name the tests' files too, or "
            f"give --tests {shown(problem.testdata)} for them all"
        )
    if len(selected) == len(problem.tests):
        return problem
    if not selected:
        raise UserError(
            f"no tests in {shown(problem.testdata)}; what stress saved is judged only if you name "
            f"it, as in: cardjudge {shown(sources[0])} {shown(problem.tests[0].input)}"
        )
    # Print warnings about all the tests now, because the run sees only the selected files.
    list_tests(problem.paths, with_warnings=True)
    others = _describe_other_tests(problem, folder, set(selected))
    return problem.with_subset_and_notice(selected, f"of the others, {others}")


def sources_of_round(problem: Problem, folder: Path) -> list[Path]:
    """Return the sources in the directory that have tests named after them, or [] if no round."""
    if not os.path.exists(problem.testdata):
        return []
    by_source, names = _tests_by_source(problem.with_tests(), folder), _sources_in(folder)
    return [folder / names[stem] for stem in sorted(by_source)] if _is_round(by_source) else []


def new_test_prefix(problem: Problem, source: Path) -> str:
    """Return the prefix for a new test of A.cpp: "A_" if tests are named after sources, else "".

    That holds even if A.cpp has no test yet, or the new test would count for the other sources.
    A folder with no tests may become a round, so its first test is named too.
    """
    if os.path.exists(problem.testdata):
        problem = problem.with_tests()
    if not (tests := own_tests(problem.tests, problem.testdata)):
        is_alone = source.stem == "solution" or is_one_problem(source.parent)
        return "" if is_alone else f"{source.stem}_"
    by_source = _tests_by_source(problem, source.parent)
    # With sum.in and 2.in, sum.cpp is the one problem of the folder.
    is_alone = by_source.keys() == {source.stem.casefold()}
    has_unnamed = sum(map(len, by_source.values())) < len(tests)
    return f"{source.stem}_" if by_source and not (is_alone and has_unnamed) else ""


def source_of_finding(path: Path, folder: Path) -> Path | None:
    """Return b.cpp for stress-b-17.in, if the folder has that source."""
    found, names = SAVED_BY_STRESS.fullmatch(path.name), _sources_in(folder)
    owners = owners_of(found[1], names) if found else []
    return folder / names[owners[0]] if owners else None

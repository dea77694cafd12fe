"""Loading a problem and finding its tests.

A problem is a built-in problem's name, a directory with a problem.toml, or just a directory or zip
of tests.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.base.options import Changes, Options
from cardjudge.base.places import PROBLEMS, ROOT
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.manifest import Group, read_manifest
from cardjudge.problem.zips import unzipped

TEST_FOLDERS = ("tests", "test", "samples")
_FOLDER_OF_TESTS = re.compile(
    r"(?i)(test|sample|example)(s|[ _-]?(cases|data))?(\W.*|\d+)?|in(puts?)?"
)
_INPUT_FILE = re.compile(r"(?i)(?!stress-)(.*\.in|in(put)?([^a-z].*)?\.txt)")


class Problem(NamedTuple):
    name: str
    title: str
    folder: Path
    testdata: Path
    options: Options = Options()
    groups: tuple[Group, ...] = ()
    url: str = ""
    interactive: bool = False  # May be true even though no interactor is set.
    generate: tuple[tuple[str, str], ...] = ()  # Each test's name, and the generator's arguments.
    # `tests` and `paths` are empty until with_tests is called. Given `paths`, the judge finds
    # exactly `tests`, in the same order. An ICPC package has no `paths`.
    tests: Sequence[Test] = ()
    paths: Sequence[Path] = ()
    left_out: str = ""  # The notice for the user, if some tests that were found are not in `tests`.
    # The files that its checker and interactor were built from.
    jury_reads: frozenset[Path] = frozenset()

    @property
    def is_ours(self) -> bool:
        """Whether this is a built-in problem, in problems/."""
        return self.folder.parent == PROBLEMS

    @property
    def is_scored(self) -> bool:
        return bool(self.groups or self.options.full_points)

    @property
    def solution(self) -> Path:
        return self.source("solution") or self.folder / "solution.cpp"

    @property
    def program_source(self) -> Path:
        """The fast program if there is one, and else the solution."""
        main = self.folder / "main.cpp"
        return main if main.exists() else self.solution

    @property
    def own_sources(self) -> list[Path]:
        """The solution and the fast program that exist, or the solution's path if neither does."""
        sources = dict.fromkeys((self.solution, self.program_source))
        return [source for source in sources if source.exists()] or [self.solution]

    def require_interactor(self) -> None:
        if self.interactive and not self.options.interactor:
            raise UserError(
                f"{shown(self.folder / 'problem.toml')} says that the problem is interactive, so "
                "judging needs an interactor; set interactor there, or give --interactor. "
                f"'Writing an interactor' in {ROOT / 'judge/README.md'} has one of ten lines"
            )

    def source(self, stem: str) -> Path | None:
        """Return the source named `stem` in any language, such as reference.py, or None.

        If there are several, prefer solution.cpp for the solution and .py for other stems. If that
        does not decide, raise UserError.
        """
        found = [path for path in sorted(self.folder.glob(f"{stem}.*")) if language_of(path)]
        usual = self.folder / (f"{stem}.cpp" if stem == "solution" else f"{stem}.py")
        if len(found) > 1 and usual not in found:
            raise UserError(f"cannot tell which is meant: {' or '.join(map(shown, found))}")
        return usual if usual in found else next(iter(found), None)

    def wrong_solutions(self) -> dict[Path, str]:
        """Each source in wrong/, with the verdict that its first line declares."""
        verdicts = {}
        for path in filter(language_of, sorted(self.folder.glob("wrong/*"))):
            declared = re.match(rb".*\bVerdict: (WA|TLE|MLE|OLE|RE|PC)\b", path.read_bytes())
            if not declared:
                raise UserError(
                    f"{shown(path)}: expected 'Verdict: WA' (TLE, MLE, OLE, RE, PC) in line 1"
                )
            verdicts[path] = declared[1].decode()
        return verdicts

    def changed(self, changes: Changes) -> "Problem":
        return self._replace(options=self.options.changed(changes))

    def with_live_verdicts(self) -> "Problem":
        """Return the problem with the option that makes the judge print verdicts as tests end."""
        return self.changed({"verdicts_only": True})

    def with_tests(self) -> "Problem":
        """Return the problem with its tests loaded."""
        return self._with_tests_at([self.testdata], self.testdata)

    def with_only(self, tests: Sequence[Test]) -> "Problem":
        """Return the problem with only these tests, which must be in their original order."""
        return self._replace(tests=tests, paths=[test.input for test in tests])

    def with_subset_and_notice(self, tests: Sequence[Test], explanation: str) -> "Problem":
        """Like with_only, but also set `left_out`, because the user did not choose the subset."""
        if len(tests) == len(self.tests):
            return self
        line = f"judged {len(tests)} of the {len(self.tests)} tests; {explanation}"
        return self.with_only(tests)._replace(left_out=line)

    def with_given_tests(self, given: Sequence[Path], scratch: Path) -> "Problem":
        """Return the problem with tests from the given directories, input files or zips.

        Zips are unpacked in `scratch`, and all.zip/t/2 is a test in a zip. The problem's groups are
        dropped, unless `given` is just the problem's test directory.
        """
        paths, prefix = unzipped(given, scratch)
        problem = self if paths == [self.testdata] else self._replace(groups=())
        if prefix:
            problem = problem.changed({"strip_prefix": prefix})
        root = Path(os.path.commonpath([path.absolute() for path in paths]))
        return problem._with_tests_at(paths, root if root.is_dir() else root.parent)

    def _with_tests_at(self, paths: Sequence[Path], root: Path) -> "Problem":
        for path in paths:
            if not path.exists():
                raise UserError(f"{path}: no such file or folder of tests")
        found = list_tests(paths)
        names = [os.path.relpath(test.name, root) for test in found]
        if len(set(names)) < len(names):  # Inputs such as 1.in and 1.IN give duplicate names.
            names = [os.path.relpath(test.input, root) for test in found]
        tests = [test._replace(name=name) for test, name in zip(found, names, strict=True)]
        return self._replace(testdata=root, tests=tests, paths=paths)


def tests_in(folder: Path) -> Path:
    """Return the first of TEST_FOLDERS that exists in `folder`, or else `folder` itself."""
    return next((folder / name for name in TEST_FOLDERS if (folder / name).is_dir()), folder)


def tests_passed_over(problem: Problem) -> list[Path]:
    """Return the paths that look like tests but are not judged, such as samples/ beside tests/."""
    if problem.is_ours or problem.testdata.name not in TEST_FOLDERS:
        return []
    others = []
    for path in sorted(set(problem.testdata.parent.iterdir()) - {problem.testdata}):
        pattern = _FOLDER_OF_TESTS if path.is_dir() else _INPUT_FILE
        if pattern.fullmatch(path.name) and (path.is_file() or any(path.iterdir())):
            others.append(path)
    return others


def problem_names() -> list[str]:
    return sorted(path.parent.name for path in PROBLEMS.glob("*/problem.toml"))


def problem_folder_of(folder: Path) -> Path:
    """Map testdata/NAME in any checkout to problems/NAME. Return any other directory unchanged."""
    problem = folder.parent.parent / "problems" / folder.name
    is_testdata = folder.parent.name == "testdata" and os.path.isfile(problem / "problem.toml")
    return problem if is_testdata else folder


def _problem_in(folder: Path) -> Problem:
    testdata, in_checkout = tests_in(folder), folder.parent.parent / "testdata" / folder.name
    has_separate_testdata = in_checkout.is_dir() and problem_folder_of(in_checkout) == folder
    if folder.parent == PROBLEMS or (testdata == folder and has_separate_testdata):
        testdata = in_checkout
    manifest = read_manifest(folder / "problem.toml")
    fields = manifest._replace(title=manifest.title or folder.name)._asdict()
    return Problem(folder.name, folder=folder, testdata=testdata, **fields)


def load_problem(name: str) -> Problem:
    """Load a built-in problem by its name, or the problem in a directory with a problem.toml."""
    folder = PROBLEMS / name if name in problem_names() else problem_folder_of(Path(name).resolve())
    if not (folder / "problem.toml").is_file():
        expected = f"a folder with a problem.toml, or one of {', '.join(problem_names())}"
        raise UserError(f"unknown problem '{name}'; expected {expected}")
    return _problem_in(folder)


def bare_problem(testdata: Path) -> Problem:
    """Return a problem with the default options, for tests that have no problem.toml."""
    name = testdata.resolve().name
    return Problem(name, name, testdata, testdata)


def problem_beside(source: Path) -> Problem | None:
    """Return the problem whose problem.toml is in the source's directory, or None."""
    folder = source.absolute().parent.resolve()
    return _problem_in(folder) if (folder / "problem.toml").is_file() else None


def problem_of_test(path: Path) -> Problem | None:
    """Return the problem that this input file or test directory belongs to, or None."""
    path = Path(os.path.abspath(path.parent.resolve() / path.name))
    for folder in (path, *path.parents):
        home = problem_folder_of(folder)
        if os.path.isfile(home / "problem.toml"):
            is_its_test = home != folder or path.is_relative_to(tests_in(home))
            return _problem_in(home) if is_its_test else None
    return None


def problem_near(source: Path) -> Problem:
    """Return the problem in the source's directory, or else a bare problem of the tests there."""
    return problem_beside(source) or bare_problem(tests_in(source.parent))

"""Problems: ours, found by name, and any folder with a problem.toml."""

import re
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, shown
from cardjudge.manifest import Group, read_settings
from cardjudge.places import PROBLEMS, ROOT, TESTDATA

TEST_FOLDERS = ("tests", "test", "samples")


def tests_in(folder: Path) -> Path:
    return next((folder / name for name in TEST_FOLDERS if (folder / name).is_dir()), folder)


class Problem(NamedTuple):
    name: str
    title: str
    time_limit: float
    memory_limit: int
    compare: str = "lines"
    float_tolerance: float | None = None
    folder: Path = ROOT
    url: str = ""
    checker: Path | None = None
    interactor: Path | None = None
    protocol: str = "testlib"
    full_points: float | None = None
    input_file: str | None = None
    output_file: str | None = None
    generate: tuple[tuple[str, str], ...] = ()  # Each test's name, and the generator's arguments.
    groups: tuple[Group, ...] = ()

    @property
    def is_ours(self) -> bool:
        return self.folder.parent == PROBLEMS

    @property
    def testdata(self) -> Path:
        return TESTDATA / self.name if self.is_ours else tests_in(self.folder)

    @property
    def solution(self) -> Path:
        return self.source("solution") or self.folder / "solution.cpp"

    @property
    def program_source(self) -> Path:
        """The forgiving program if there is one, and else the plain solution."""
        main = self.folder / "main.cpp"
        return main if main.exists() else self.solution

    def source(self, stem: str) -> Path | None:
        """The solution, the reference or the generator, in whichever language it is written."""
        from cardjudge.compiling.languages import language_of

        found = [path for path in sorted(self.folder.glob(f"{stem}.*")) if language_of(path)]
        usual = self.folder / (f"{stem}.cpp" if stem == "solution" else f"{stem}.py")
        if len(found) > 1 and usual not in found:
            raise UserError(f"cannot tell which is meant: {' or '.join(map(shown, found))}")
        return usual if usual in found else next(iter(found), None)

    def plain_tests(self) -> list[Path]:
        """For the judge: the tests that anyone's correct solution must pass."""
        has_lenient = (self.testdata / "lenient").is_dir() and (self.folder / "main.cpp").exists()
        return self.plain_inputs() if has_lenient else [self.testdata]

    def plain_inputs(self) -> list[Path]:
        from cardjudge.judging import list_tests

        inputs = [test.input.absolute() for test in list_tests([self.testdata])]
        if (self.folder / "main.cpp").exists():
            inputs = [path for path in inputs if not path.is_relative_to(self.testdata / "lenient")]
        if not inputs:
            raise UserError(f"no tests in {shown(self.testdata)}; expected NAME.in and NAME.ans")
        return inputs

    def wrong_solutions(self) -> dict[Path, str]:
        """Each source in wrong/, with the verdict that its first line declares."""
        from cardjudge.compiling.languages import language_of

        verdicts = {}
        for path in filter(language_of, sorted(self.folder.glob("wrong/*"))):
            declared = re.match(rb".*\bVerdict: (WA|TLE|MLE|OLE|RE|PC)\b", path.read_bytes())
            if not declared:
                raise UserError(
                    f"{shown(path)}: expected 'Verdict: WA' (TLE, MLE, OLE, RE, PC) in line 1"
                )
            verdicts[path] = declared[1].decode()
        return verdicts


def problem_names() -> list[str]:
    return sorted(path.parent.name for path in PROBLEMS.glob("*/problem.toml"))


def load_problem(name: str) -> Problem:
    """Take the name of one of ours, or a folder with a problem.toml."""
    folder = PROBLEMS / name if name in problem_names() else Path(name).resolve()
    if folder.parent == TESTDATA:  # As a shell completes it.
        folder = PROBLEMS / folder.name
    if not (folder / "problem.toml").is_file():
        expected = f"a folder with a problem.toml, or one of {', '.join(problem_names())}"
        raise UserError(f"unknown problem '{name}'; expected {expected}")
    return read_manifest(folder / "problem.toml")


def problem_beside(source: Path) -> Problem | None:
    path = source.absolute().parent.resolve() / "problem.toml"
    return read_manifest(path) if path.is_file() else None


def read_manifest(path: Path) -> Problem:
    return Problem(path.parent.name, folder=path.absolute().parent, **read_settings(path))

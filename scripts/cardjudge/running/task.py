"""What solutions are judged on: tests, the judge's settings and perhaps a problem."""

import os
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from cardjudge.build import build_programs
from cardjudge.cli import UserError, shown
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.languages import language_of
from cardjudge.compiling.programs import command_for_tool
from cardjudge.judging import Settings, Suite, Test, TestResult, list_tests, run_judge, settings_for
from cardjudge.problems import Problem
from cardjudge.scoring import Scheme, scheme_for

FEW_TESTS = 100  # Up to here, static linking costs more time than it saves.


def with_compiled_jury(settings: Settings, include_folders: Sequence[Path] = ()) -> Settings:
    """Let the checker and the interactor be a source file as well as a command."""
    compiled = dict(settings)
    for role in settings.keys() & {"checker", "interactor"}:
        path = Path(str(settings[role]))
        if isinstance(settings[role], Path) or (language_of(path) and os.path.isfile(path)):
            compiled[role] = shlex.join(command_for_tool(path, role, Build(include_folders)))
    return compiled


class Task(NamedTuple):
    paths: list[Path]  # As the judge is given them.
    tests: list[Test]
    names: list[str]  # The tests', from their folder on, as groups know them.
    settings: Settings
    problem: Problem | None
    root: Path  # The tests' folder.

    def judge(
        self, command: list[str], settings: Settings, *, show: bool = False
    ) -> list[TestResult]:
        return run_judge(self.paths, command, settings, show=show)

    def scheme(self) -> Scheme:
        full_points = self.settings.get("full-points")
        groups = self.problem.groups if self.problem else ()
        return scheme_for(groups, self.names, float(str(full_points)) if full_points else None)

    def by_name(self, suite: Suite) -> dict[str, TestResult]:
        """The judge reports in the order in which it lists."""
        return dict(zip(self.names, suite.results, strict=False)) if suite.has_run else {}


@contextmanager
def open_task(
    problem: Problem | None,
    given_tests: Sequence[Path],
    overrides: Settings,
    include: Sequence[Path] = (),
    *,
    compiles_jury: bool = True,
) -> Iterator[Task]:
    """Given tests take the place of the problem's, and of its groups. A zip is unpacked."""
    build_programs()
    settings = settings_for(problem, overrides) if problem else dict(overrides)
    paths = list(given_tests) if given_tests or not problem else problem.plain_tests()
    if problem and given_tests and paths != [problem.testdata]:
        problem = problem._replace(groups=())
    with ExitStack() as stack:
        scratch = None
        for index, path in enumerate(paths):
            if not path.exists():
                raise UserError(f"{path}: no such folder of tests")
            if path.suffix.lower() == ".zip" and path.is_file():
                from cardjudge.archives import unpack

                scratch = scratch or Path(stack.enter_context(tempfile.TemporaryDirectory()))
                unused = (scratch / ("_" * count + path.name) for count in range(len(paths)))
                paths[index] = unpack(path, next(each for each in unused if not each.exists()))
                settings["strip-prefix"] = f"{shown(scratch)}/"
        tests = list_tests(paths)
        root = (
            problem.testdata
            if problem and not given_tests
            else Path(os.path.commonpath([p.absolute() for p in paths]))
        )
        root = root if root.is_dir() else root.parent
        names = [os.path.relpath(test.name, root) for test in tests]
        # Two inputs can share a name, as 1.in and 1.IN do.
        if len(set(names)) < len(names):
            names = [os.path.relpath(test.input, root) for test in tests]
        settings = with_compiled_jury(settings, include) if compiles_jury else settings
        yield Task(paths, tests, names, settings, problem, root)

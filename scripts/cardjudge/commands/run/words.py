"""Classifies each argument ("word") of `cardjudge run` as a problem, a source or a test.

The rules are in docs/run.md.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import listed, shown
from cardjudge.base.errors import UserError
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import (
    Problem,
    load_problem,
    problem_folder_of,
    problem_names,
    problem_near,
)
from cardjudge.problem.zips import zip_of


class Words(NamedTuple):
    problems: list[Problem]
    sources: list[Path]
    tests: list[Path]  # Inputs, folders and zips.


def _is_problem(word: str) -> bool:
    folder = problem_folder_of(Path(os.path.realpath(word)))
    return word in problem_names() or os.path.isfile(folder / "problem.toml")


def _may_be_test(path: Path) -> bool:
    """Return whether the path is a directory, a zip, or a file that the judge lists as a test."""
    if path.is_dir():
        return True
    return not language_of(path) and (path.suffix.lower() == ".zip" or bool(list_tests([path])))


def _tests_among_solutions(paths: Sequence[Path]) -> set[Path]:
    """Return the paths after --solution that are test files rather than solutions.

    A test counts only if its input has an answer or ends in .in, so a stray notes.txt in
    `--solution class/*` is not a test.
    """
    data = [path for path in paths if path.is_file() and path.suffix.lower() != ".zip"]
    data = [path for path in data if not language_of(path)]
    tests = list_tests(data) if data else []
    whole = [test for test in tests if test.answer or test.input.suffix == ".in"]
    files = {os.path.abspath(path) for test in whole for path in (test.input, test.answer) if path}
    return {path for path in data if os.path.abspath(path) in files}


def _test_named(name: str, problems: Sequence[Problem], sources: Sequence[Path]) -> Path:
    """Return the input file of the test that reports call `name`, such as bridgepts/sample."""
    if zip_of(Path(name)):
        return Path(name)
    if os.path.isfile(f"{name}.in"):
        return Path(f"{name}.in")
    ours = [load_problem(part) for part in Path(name).parts[:-1] if part in problem_names()]
    here = [load_problem(os.curdir)] if _is_problem(os.curdir) else []
    for problem in problems or ours or [*map(problem_near, sources[:1]), *here]:
        tests = problem.with_tests().tests if problem.testdata.exists() else []
        exact = [test.input for test in tests if test.name == name]
        top = problem.testdata.absolute()
        by_ending = [test.input for test in tests if f"{top}/{test.name}".endswith(f"/{name}")]
        if len(found := exact or by_ending) > 1:
            raise UserError(f"'{name}' fits several tests: {listed(list(map(shown, found)))}")
        if found:
            return found[0]
    if Path(name).suffix or "/" in name or sources:
        raise UserError(f"{name}: no such file, test or problem")
    ours_listed = ", ".join(problem_names())
    raise UserError(
        f"unknown problem '{name}'; expected a folder with a problem.toml, or one of {ours_listed}"
    )


def classify_words(
    positional: Sequence[str],
    after_solution: Sequence[str],
    given: Sequence[Path],
    *,
    has_language: bool,
) -> Words:
    """Split the arguments into problems, sources and tests.

    `positional` holds the arguments that belong to no option, `after_solution` holds the arguments
    of --solution, and `given` holds those of --tests.
    """
    problems, sources, tests, names = list[str](), list[Path](), list[Path](), list[str]()
    for word in positional:
        if _is_problem(word):
            problems.append(word)
        elif not os.path.exists(word):
            names.append(word)
        else:
            (tests if _may_be_test(Path(word)) else sources).append(Path(word))
    if has_language and not sources and not after_solution and tests and tests[0].is_file():
        sources.append(tests.pop(0))  # As in `a.txt 3.in --language cpp`.

    sources += map(Path, after_solution[:1])
    tests_there = _tests_among_solutions(list(map(Path, after_solution[1:])))
    for word in after_solution[1:]:
        if not os.path.exists(word):
            (problems if _is_problem(word) else names).append(word)
        else:
            (tests if Path(word) in tests_there else sources).append(Path(word))

    loaded = list({problem.folder: problem for problem in map(load_problem, problems)}.values())
    tests = [*given, *tests]
    named = [_test_named(name, loaded, sources) for name in names]
    # With `all.zip all.zip/t/2`, only that test is meant.
    narrowed = set(map(zip_of, named))
    return Words(loaded, sources, [*(path for path in tests if path not in narrowed), *named])

"""The arguments of `cardjudge run`, checked and turned into a Request."""

import argparse
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.options import Changes
from cardjudge.base.places import ROOT, SCRIPTS
from cardjudge.commands.flags import add_case_flag, add_compile_flags, add_judge_flags, build_from
from cardjudge.commands.frame import Parser
from cardjudge.commands.run.words import Words, classify_words
from cardjudge.compile.build import Build
from cardjudge.compile.languages import language_of
from cardjudge.judging.saving import ENDINGS
from cardjudge.problem.loading import (
    Problem,
    bare_problem,
    load_problem,
    problem_names,
    problem_near,
    problem_of_test,
)
from cardjudge.problem.zips import zip_of

EXAMPLES = """\
  %(prog)s                                  the problem in this folder, or else all built-in ones
  %(prog)s a.cpp --watch                    judge a.cpp on the tests near it after every save
  %(prog)s a.cpp tests/3                    judge a.cpp on one test
  echo 1 2 | %(prog)s a.cpp -               run a.cpp on standard input, and show its output
  %(prog)s bridgepts --solution mine.cpp    your solution of a problem
  %(prog)s --tests t.zip --solution class/*.cpp --csv marks.csv
  %(prog)s my_problem --all                 check a problem's correct and wrong solutions
  %(prog)s --package hello                  an ICPC problem package

exit status: 0 if all tests pass, 1 if not, 2 for a usage error or a judge error"""
_NEED_A_SOURCE = ("watch", "debug", "language", "sandbox", "topcoder")
_NOT_WITH_OWN_INPUT = ("watch", *ENDINGS, "tests", "package", "all", "topcoder", "add")


class Request(NamedTuple):
    problems: Sequence[Problem]  # The problems whose settings apply. Empty with --package.
    sources: Sequence[Path]  # Empty to judge the problems' own programs.
    tests: Sequence[Path]  # Inputs, folders and zips. Empty for the problems' own tests.
    package: Path | None
    # True if only source files were named, so the tests are searched for near them. That directory
    # may hold the tests of several problems (a round).
    tests_are_near: bool

    changes: Changes  # Command-line overrides of the problems' options.
    build: Build
    sandbox: bool
    topcoder: bool

    own_input: bool
    every_program: bool  # --all
    watch: bool
    add: bool
    case_seconds: float
    reports: Mapping[str, Path]  # The file for each kind of report, such as "csv".
    prints_json: bool

    @property
    def needs_direct_compile(self) -> bool:
        """Whether the options require compiling the sources directly instead of through CMake."""
        return bool(self.build.debug or self.build.language or self.sandbox or self.watch)

    @property
    def test_paths(self) -> list[Path]:
        """The folders and files from which the run reads tests."""
        if self.package:
            return [self.package / "data" if self.package.is_dir() else self.package]
        given = [zip_of(path) or path for path in self.tests]
        return given or [problem.testdata for problem in self.problems]


def _parser() -> Parser:
    parser = Parser("Compile what is out of date, then judge solutions.", EXAMPLES)
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="PROBLEM|FILE|TEST",
        help="a problem, a source, a test's path or name, or - for standard input",
    )
    add(
        "--solution",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="judge these files instead of the problem's own programs",
    )
    add(
        "--tests",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="tests to use: a folder, a zip or an input file; may be repeated",
    )
    add("--package", type=Path, metavar="DIR", help="an ICPC problem package, or a zip of one")
    add_compile_flags(parser)
    add("--watch", action="store_true", help="judge again whenever a source or a test changes")
    add("--add", action="store_true", help="save the failing case as the next test")
    add_case_flag(parser)
    add("--all", action="store_true", help="also judge the reference and the solutions in wrong/")
    add("--topcoder", action="store_true", help="the solution is the problem's TopCoder class")
    add("--sandbox", action="store_true", help="compile and run the solution in bubblewrap")
    add("--csv", type=Path, metavar="FILE", help="save the table of results as CSV")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    add(
        "--json",
        metavar="FILE",
        help="also write JSON; with -, print JSON instead of the text report",
    )
    add_judge_flags(parser)
    return parser


def _problem_owning(tests: Sequence[Path]) -> Problem | None:
    owners = {owner.folder: owner for owner in map(problem_of_test, tests) if owner}
    if len(owners) > 1:
        first, second = list(map(shown, owners))[:2]
        raise UserError(f"the tests belong to both {first} and {second}; judge one at a time")
    return next(iter(owners.values()), None)


def _problems_for(words: Words, beside: Path | None) -> list[Problem]:
    """Return the problems whose settings apply.

    `beside` is a source given without --solution. If the arguments identify no problem, the problem
    is searched for near that source.
    """
    if words.problems:
        owner = _problem_owning(words.tests)
        if owner and owner.is_ours and owner.folder != words.problems[0].folder:
            raise UserError(f"the tests belong to {owner.name}, not to {words.problems[0].name}")
        return words.problems
    if owner := _problem_owning(words.tests):
        return [owner]
    if beside:
        return [problem_near(beside)]
    if words.tests:
        return [bare_problem(words.tests[0])]
    if Path("problem.toml").is_file():
        return [load_problem(os.curdir)]
    is_elsewhere = Path.cwd() not in (ROOT, SCRIPTS)
    if is_elsewhere and not words.sources and any(map(language_of, Path().iterdir())):
        note("these are cardjudge's own problems; to judge a source here, give its name")
    return list(map(load_problem, problem_names()))


def _positional_conflict(words: Words, package: Path | None) -> str:
    """Return an error message if the problems, sources and tests conflict, and otherwise ""."""
    if package and (words.problems or words.tests):
        return "--package has its own tests, and does not go with a PROBLEM or --tests"
    if words.tests and len(words.problems) > 1:
        return "tests go with one PROBLEM, not with several"
    if words.tests and not (words.sources or words.problems or _problem_owning(words.tests)):
        return f"{shown(words.tests[0])} is taken for tests, which need a source or a PROBLEM"
    return ""


def _option_conflict(request: Request, arguments: argparse.Namespace) -> str:
    """Return an error message if the options conflict, and otherwise ""."""
    has_one_problem = len(request.problems) == 1
    if request.sources and not (has_one_problem or request.package):
        return "--solution needs one PROBLEM before it, or --tests or --package"
    if request.topcoder and (not has_one_problem or request.sandbox):
        return "--topcoder needs one PROBLEM, and does not go with --sandbox"
    if request.every_program and (request.sources or request.tests or request.package):
        return "--all judges a PROBLEM's own programs on its own tests, and no others"
    has_source = (request.sources or has_one_problem) and not request.every_program
    for option in _NEED_A_SOURCE:
        if getattr(arguments, option) and not has_source:
            return f"--{option} needs a FILE or one PROBLEM, and does not go with --all"
    if request.own_input:
        for option in _NOT_WITH_OWN_INPUT:
            if request.tests if option == "tests" else getattr(arguments, option):
                return f"- runs the program on standard input, and does not go with --{option}"
    if request.add and (request.watch or request.package):
        return "--add does not go with --watch or --package"
    if (request.own_input or request.add) and len(request.sources) != 1:
        return f"{'-' if request.own_input else '--add'} needs one FILE"
    return ""


def _with_default_source(request: Request) -> Request:
    """Fill in the source if the request names one problem and needs, or has, just one program."""
    if request.sources or len(request.problems) != 1 or request.every_program:
        return request
    [problem] = request.problems
    if request.topcoder:
        return request._replace(sources=[problem.folder / "topcoder.hpp"])
    if request.own_input or (request.add and not problem.is_ours):
        return request._replace(sources=[problem.program_source])
    if len(problem.own_sources) == 1 and not problem.is_ours:
        return request._replace(sources=problem.own_sources)
    return request


def read_request(command_line: list[str]) -> Request:
    parser = _parser()
    arguments = parser.parse_intermixed_args(command_line)
    positional, after_solution = (
        [word for word in given if word != "-"] for given in (arguments.words, arguments.solution)
    )
    words = classify_words(
        positional, after_solution, arguments.tests, has_language=bool(arguments.language)
    )
    if fault := _positional_conflict(words, arguments.package):
        parser.error(fault)
    beside = next((source for source in words.sources if source in map(Path, positional)), None)
    reports = {kind: getattr(arguments, kind) for kind in ENDINGS}
    request = Request(
        problems=[] if arguments.package else _problems_for(words, beside),
        sources=words.sources,
        tests=words.tests,
        package=arguments.package,
        tests_are_near=bool(beside) and not (words.problems or words.tests),
        changes=arguments.changes,
        build=build_from(arguments),
        sandbox=arguments.sandbox,
        topcoder=arguments.topcoder,
        own_input="-" in (*arguments.words, *arguments.solution),
        every_program=arguments.all,
        watch=arguments.watch,
        add=arguments.add,
        case_seconds=arguments.case_time,
        reports={kind: Path(path) for kind, path in reports.items() if path and path != "-"},
        prints_json=arguments.json == "-",
    )
    request = _with_default_source(request)
    if fault := _option_conflict(request, arguments):
        parser.error(fault)
    return request

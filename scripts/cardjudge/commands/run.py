"""`cardjudge run`: from its arguments to one of its jobs, and then to the reports."""

import argparse
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Run
from cardjudge.base.options import JURY
from cardjudge.base.places import ROOT, SCRIPTS, TESTDATA
from cardjudge.commands.flags import (
    add_case_flag,
    add_compile_flags,
    add_judge_flags,
    build_from,
    refuse,
)
from cardjudge.commands.frame import Parser
from cardjudge.commands.run_jobs import (
    judge_every_program,
    judge_own_programs,
    judge_solutions,
    topcoder_driver_of,
)
from cardjudge.compile.build import Build
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge import list_tests
from cardjudge.judging.evaluate import with_built_jury
from cardjudge.judging.saving import ENDINGS, check_reports, save_reports
from cardjudge.problem.loading import (
    Problem,
    bare_problem,
    load_problem,
    problem_names,
    problem_near,
    tests_passed_over,
)
from cardjudge.problem.new_tests import folder_for_tests
from cardjudge.problem.rounds import for_sources

EXAMPLES = """\
  %(prog)s                                  the problem in this folder, or else all ours
  %(prog)s a.cpp --watch                    a source on the tests near it, at every save
  %(prog)s a.cpp 3.in                       on that test alone
  echo 1 2 | %(prog)s a.cpp -               on your own input, with its output passed on
  %(prog)s bridgepts --solution mine.cpp    your solution of a problem
  %(prog)s --tests t.zip --solution class/*.cpp --csv marks.csv
  %(prog)s my_problem --all                 a setter's right and wrong solutions
  %(prog)s --package hello                  an ICPC problem package

exit status: 0 if all is accepted, 1 if not, 2 for a wrong call or a judge error"""
_NEED_A_SOURCE = ("watch", "debug", "language", "sandbox", "topcoder")
_NOT_WITH_OWN_INPUT = (
    "watch",
    "json",
    "csv",
    "junit",
    "tests",
    "package",
    "all",
    "topcoder",
    "add",
)

# What a passing run does not need is imported where it is used, since the time from an edit to its
# verdict counts.


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    if arguments.own_input:
        return _run_on_own_input(arguments)
    if arguments.watch:
        from cardjudge.commands.watch import watch

        watch(
            lambda: judge_and_report(arguments), arguments.solution, lambda: tests_read(arguments)
        )
    return max(run.exit_code for run in judge_and_report(arguments))


def _run_on_own_input(arguments: argparse.Namespace) -> int:
    from cardjudge.commands.run_own_input import run_on_own_input

    [source], [problem] = arguments.solution, _problems_of(arguments)
    refuse(arguments.changes, [*JURY, "save_output"], "-, where nothing is judged or kept")
    options = problem.options.changed(arguments.changes)
    with tempfile.TemporaryDirectory() as scratch:
        return run_on_own_input(source, options, _build_of(arguments), Path(scratch))


def judge_and_report(arguments: argparse.Namespace) -> list[Run]:
    given = {kind: getattr(arguments, kind) for kind in ENDINGS}
    reports = {kind: Path(path) for kind, path in given.items() if path and path != "-"}
    if reports:
        check_reports(reports, tests_read(arguments), arguments.solution, arguments.changes)
    with tempfile.TemporaryDirectory() as scratch:
        runs = judge(arguments, Path(scratch), show=arguments.json != "-")
    if reports:
        reads = frozenset().union(*(run.reads for run in runs))
        check_reports(reports, tests_read(arguments), reads, arguments.changes)
        save_reports(reports, runs)
    if arguments.json == "-":
        from cardjudge.judging.formats import json_text

        sys.stdout.write(json_text(runs))
    if arguments.add and runs[0].failures:
        from cardjudge.commands.run_failure import add_case

        add_case(runs[0], _folder_for_case(arguments), arguments.solution[0])
    return runs


def _folder_for_case(arguments: argparse.Namespace) -> Path:
    first = tests_read(arguments)[0]
    return first if first.is_dir() else folder_for_tests(arguments.solution[0].parent)


def judge(arguments: argparse.Namespace, scratch: Path, *, show: bool) -> list[Run]:
    build, changes, sources = _build_of(arguments), arguments.changes, arguments.solution
    for source in sources:
        if not source.exists():
            raise UserError(f"{source}: no such file")
    if arguments.package:
        from cardjudge.commands.run_package import judge_package

        return judge_package(arguments.package, sources, changes, build, scratch, show=show)
    problems = [problem.changed(changes) for problem in _problems_of(arguments)]
    for problem in [] if arguments.tests else problems:
        if others := ", ".join(map(shown, tests_passed_over(problem))):
            note(f"not judged, since the tests are in {shown(problem.testdata)}: {others}")
    if arguments.all:
        refuse(changes, ["fail_fast"], "--all, where every verdict counts")
        return [run for each in problems for run in judge_every_program(each, build, show=show)]
    if not sources:
        return judge_own_programs(problems, build, show=show)
    [problem] = problems
    driver = topcoder_driver_of(problem) if arguments.topcoder else None
    if arguments.tests:
        problem = problem.with_given_tests(arguments.tests, scratch)
    else:
        problem = problem.with_tests(lenient=arguments.is_own_program)
        problem = for_sources(problem, sources) if arguments.beside else problem
    problem = with_built_jury(problem, build)
    runs = judge_solutions(problem, sources, build, driver, show=show)
    if len(runs) > 1 or not runs[0].failures or not arguments.case_time:
        return runs
    from cardjudge.commands.run_failure import look_into

    return [look_into(problem, runs[0], scratch, arguments.case_time, show=show)]


def _build_of(arguments: argparse.Namespace) -> Build:
    build = build_from(arguments)
    if not arguments.sandbox:
        return build
    from cardjudge.sandbox.confinement import Sandbox

    return build._replace(sandbox=Sandbox(tests_read(arguments), classmates=arguments.solution))


def _problems_of(arguments: argparse.Namespace) -> list[Problem]:
    if arguments.beside:
        return [problem_near(arguments.beside)]
    if arguments.tests:
        return [bare_problem(arguments.tests[0])]
    problems = map(load_problem, arguments.problems or problem_names())
    return list({problem.folder: problem for problem in problems}.values())


def tests_read(arguments: argparse.Namespace) -> list[Path]:
    if arguments.package:
        return [arguments.package / "data" if arguments.package.is_dir() else arguments.package]
    with suppress(UserError):  # Judging names the fault.
        return list(arguments.tests) or [problem.testdata for problem in _problems_of(arguments)]
    return []


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Compile what is out of date, then judge solutions.", EXAMPLES)
    add = parser.add_argument
    add(
        "targets",
        nargs="*",
        metavar="FILE|PROBLEM",
        help="a source, a test's input, - for standard input, or a problem's name or folder",
    )
    add(
        "--solution",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="judge these instead of the problem's own",
    )
    add(
        "--tests",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a folder, a zip or the inputs of tests",
    )
    add("--package", type=Path, metavar="DIR", help="an ICPC problem package, or a zip of one")
    add_compile_flags(parser)
    add("--watch", action="store_true", help="judge again at every change")
    add("--add", action="store_true", help="save the failing case as the next test")
    add_case_flag(parser)
    add("--all", action="store_true", help="judge the reference and wrong/ too")
    add("--topcoder", action="store_true", help="the solution is the problem's TopCoder class")
    add("--sandbox", action="store_true", help="compile and run the solution in bubblewrap")
    add("--csv", type=Path, metavar="FILE", help="save the table of results")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    add("--json", metavar="FILE", help="also write JSON; - prints it instead of the text")
    add_judge_flags(parser)
    arguments = parser.parse_intermixed_args(words)

    arguments.own_input = "-" in arguments.targets
    arguments.targets = [target for target in arguments.targets if target != "-"]
    tests = _tests_among(arguments.targets, has_solution=bool(arguments.solution))
    arguments.tests += map(Path, tests)
    targets = [target for target in arguments.targets if target not in tests]
    files = list(filter(_is_source, targets))
    arguments.problems = [target for target in targets if target not in files]
    arguments.solution = [*map(Path, files), *arguments.solution]
    if not (arguments.targets or arguments.tests or arguments.package):
        arguments.problems = _problem_here(has_solution=bool(arguments.solution))
    stands_alone = files and not (arguments.problems or arguments.package)
    arguments.beside = Path(files[0]) if stands_alone else None
    _check_combination(parser, arguments)
    _choose_own_program(arguments)
    _check_single_run(parser, arguments)
    return arguments


def _problem_here(*, has_solution: bool) -> list[str]:
    """For a call that names nothing. Empty means all our problems."""
    if Path("problem.toml").is_file():
        return [os.curdir]
    is_elsewhere = Path.cwd() not in (ROOT, SCRIPTS)
    if is_elsewhere and not has_solution and any(map(language_of, Path().iterdir())):
        note("these are cardjudge's own problems; to judge a source here, give its name")
    return []


def _tests_among(targets: list[str], *, has_solution: bool) -> list[str]:
    """Beside a solution: files of data, by the judge's rule, and folders that are no problem."""

    def holds_tests(path: Path) -> bool:
        if path.is_dir():
            return not (path / "problem.toml").exists() and path.resolve().parent != TESTDATA
        if language_of(path) or not path.is_file():
            return False
        return path.suffix.lower() == ".zip" or bool(list_tests([path]))

    if len(targets) + has_solution < 2:
        return []
    tests = [each for each in targets if each not in problem_names() and holds_tests(Path(each))]
    if has_solution or any(_is_source(each) for each in targets if each not in tests):
        return tests
    # Then the first file is the solution, as in `a.txt 3.in --language cpp`.
    return tests[1:] if tests and _is_source(tests[0]) else []


def _is_source(target: str) -> bool:
    path = Path(target)
    looks_like_file = path.is_file() or (bool(path.suffix) and not path.is_dir())
    return looks_like_file and target not in problem_names()


def _check_combination(parser: Parser, arguments: argparse.Namespace) -> None:
    one_problem = len(arguments.problems) == 1
    if sum(map(bool, (arguments.problems, arguments.tests, arguments.package))) > 1:
        parser.error("give only one of PROBLEM, --tests and --package")
    if arguments.tests and not arguments.solution:
        parser.error("--tests needs --solution FILE")
    has_tests = arguments.tests or arguments.package or arguments.beside or one_problem
    if arguments.solution and not has_tests:
        parser.error("--solution needs one PROBLEM before it, or --tests or --package")
    if arguments.topcoder and (not one_problem or arguments.sandbox):
        parser.error("--topcoder needs one PROBLEM, and does not go with --sandbox")
    if arguments.all and (arguments.solution or arguments.package):
        parser.error("--all judges a PROBLEM's own programs, and no others")
    has_source = (arguments.solution or one_problem) and not arguments.all
    for option in _NEED_A_SOURCE:
        if getattr(arguments, option) and not has_source:
            parser.error(f"--{option} needs a FILE or one PROBLEM, and does not go with --all")


def _check_single_run(parser: Parser, arguments: argparse.Namespace) -> None:
    if (arguments.own_input or arguments.add) and len(arguments.solution) != 1:
        parser.error(f"{'-' if arguments.own_input else '--add'} needs one FILE")
    for option in _NOT_WITH_OWN_INPUT if arguments.own_input else ():
        if getattr(arguments, option):
            parser.error(f"- runs the program on standard input, and does not go with --{option}")
    if arguments.add and (arguments.watch or arguments.package):
        parser.error("--add does not go with --watch or --package")


def _choose_own_program(arguments: argparse.Namespace) -> None:
    """One problem's own program is judged like any source, unless CMake's build of it will do."""
    arguments.is_own_program = False
    if len(arguments.problems) != 1 or arguments.solution or arguments.all:
        return
    problem = load_problem(arguments.problems[0])
    if arguments.topcoder:
        arguments.solution = [topcoder_driver_of(problem).with_name("topcoder.hpp")]
    elif not problem.is_ours or any(
        getattr(arguments, option) for option in (*_NEED_A_SOURCE, "own_input")
    ):
        arguments.solution, arguments.is_own_program = [problem.program_source], True

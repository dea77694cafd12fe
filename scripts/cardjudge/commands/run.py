"""`cardjudge run`. Most modules are imported where they are used, so that it starts fast."""

import argparse
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import Parser, UserError, printable
from cardjudge.commands.options import add_compile_options, include_folders
from cardjudge.judging import Settings, Suite, add_judge_options, exit_code_of, settings_from
from cardjudge.problems import Problem, load_problem, problem_beside, problem_names, tests_in

EXAMPLES = """\
  %(prog)s                                  all our problems
  %(prog)s a.cpp --watch                    a source on the tests near it, at every save
  %(prog)s bridgepts --solution mine.cpp    your solution of a problem
  %(prog)s --tests t.zip --solution class/*.cpp --csv marks.csv
  %(prog)s my_problem --all                 a setter's right and wrong solutions
  %(prog)s --package hello                  an ICPC problem package

exit status: 0 if all is accepted, 1 if not, 2 for a wrong call or a judge error"""
_ENDINGS = {"csv": ".csv", "junit": ".xml", "json": ".json"}


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Compile what is out of date, then judge solutions.", EXAMPLES)
    add = parser.add_argument
    add(
        "targets", nargs="*", metavar="FILE|PROBLEM", help="a source, or a problem's name or folder"
    )
    add(
        "--solution",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="judge these in place of the problem's own",
    )
    add(
        "--tests",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a folder or a zip of tests",
    )
    add("--package", type=Path, metavar="DIR", help="an ICPC problem package, or a zip of one")
    add_compile_options(parser)
    add("--watch", action="store_true", help="judge again at every change")
    add("--all", action="store_true", help="judge the reference and wrong/ too")
    add("--topcoder", action="store_true", help="the solution is the problem's TopCoder class")
    add("--sandbox", action="store_true", help="compile and run the solution in bubblewrap")
    add("--csv", type=Path, metavar="FILE", help="save the table of results")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    add("--json", metavar="FILE", help="also write JSON; - prints it in place of the text")
    add_judge_options(parser)
    arguments = parser.parse_intermixed_args(words)

    names = problem_names()
    files = [
        t
        for t in arguments.targets
        if t not in names and (Path(t).is_file() or (Path(t).suffix and not Path(t).is_dir()))
    ]
    arguments.problems = [target for target in arguments.targets if target not in files]
    arguments.solution = [*map(Path, files), *arguments.solution]
    arguments.beside = (
        Path(files[0]) if files and not (arguments.problems or arguments.package) else None
    )
    _check_combination(parser, arguments)
    return arguments


def _check_combination(parser: Parser, arguments: argparse.Namespace) -> None:
    one_problem = len(arguments.problems) == 1
    if sum(map(bool, (arguments.problems, arguments.tests, arguments.package))) > 1:
        parser.error("give only one of PROBLEM, --tests and --package")
    if arguments.tests and not arguments.solution:
        parser.error("--tests needs --solution FILE")
    if arguments.solution and not (
        arguments.tests or arguments.package or arguments.beside or one_problem
    ):
        parser.error("--solution needs one PROBLEM before it, or --tests or --package")
    if arguments.topcoder and (not one_problem or arguments.sandbox):
        parser.error("--topcoder needs one PROBLEM, and does not go with --sandbox")
    if arguments.all and (arguments.solution or arguments.package):
        parser.error("--all judges a PROBLEM's own programs, and no others")
    for option in ("watch", "debug", "language", "sandbox", "topcoder"):
        if getattr(arguments, option) and (
            arguments.all or not (arguments.solution or one_problem)
        ):
            parser.error(f"--{option} needs a FILE or one PROBLEM, and does not go with --all")


def _problem_of(arguments: argparse.Namespace) -> Problem | None:
    if arguments.problems:
        return load_problem(arguments.problems[0])
    return problem_beside(arguments.beside) if arguments.beside else None


def _given_tests(arguments: argparse.Namespace, problem: Problem | None) -> list[Path]:
    near = arguments.beside and not problem and not arguments.tests
    return [tests_in(arguments.beside.parent)] if near else list(arguments.tests)


def _tests_read(arguments: argparse.Namespace) -> list[Path]:
    if arguments.package:
        return [arguments.package / "data" if arguments.package.is_dir() else arguments.package]
    if arguments.tests:
        return list(arguments.tests)
    with suppress(UserError):  # Judging names the fault.
        if arguments.beside:
            problem = problem_beside(arguments.beside)
            return [problem.testdata if problem else tests_in(arguments.beside.parent)]
        return [load_problem(name).testdata for name in arguments.problems or problem_names()]
    return []


def judge_solutions(
    arguments: argparse.Namespace, settings: Settings, *, show: bool
) -> list[Suite]:
    from cardjudge.compiling.build_options import Build
    from cardjudge.running.solutions import Preparer, judge_sources
    from cardjudge.running.task import FEW_TESTS, open_task

    build = Build(include_folders(arguments), debug=arguments.debug, language=arguments.language)
    problem, prepare = _problem_of(arguments), Preparer(build)
    if arguments.sandbox:
        from cardjudge.running.sandbox import Sandbox

        sandbox = Sandbox(hidden=_tests_read(arguments), classmates=arguments.solution)
        prepare = prepare._replace(confine=sandbox.prepare_source)
    if arguments.package:
        from cardjudge.icpc.verify import judge_package

        return judge_package(arguments.package, arguments.solution, settings, prepare, show=show)
    if problem and arguments.topcoder:
        prepare = prepare._replace(driver=problem.folder / "topcoder_driver.cpp")
        if not (problem.folder / "topcoder_driver.cpp").exists():
            raise UserError(f"{problem.name} has no TopCoder form")
    if not arguments.solution[0].exists():
        raise UserError(f"{arguments.solution[0]}: no such file")
    with open_task(problem, _given_tests(arguments, problem), settings, build.include) as task:
        scheme = (
            task.scheme()
            if task.problem and (task.problem.groups or task.problem.full_points)
            else None
        )
        prepare = prepare._replace(build=build._replace(static=len(task.tests) > FEW_TESTS))
        suites = judge_sources(
            arguments.solution, task.judge, task.settings, prepare, show=show, total=len(task.tests)
        )
        for suite in suites if scheme and show else []:
            owner = f" of {printable(suite.name)}" * (len(suites) > 1)
            print(f"score{owner}: {printable(scheme.text(task.by_name(suite)) if scheme else '')}")
        return suites


def judge(arguments: argparse.Namespace, *, show: bool) -> list[Suite]:
    from cardjudge.running.programs_of_problem import judge_built_programs, judge_every_program

    settings = settings_from(arguments)
    if arguments.solution or arguments.package:
        return judge_solutions(arguments, settings, show=show)
    problems = list(dict.fromkeys(map(load_problem, arguments.problems or problem_names())))
    if not arguments.all:
        return judge_built_programs(problems, settings, arguments.include, show=show)
    include = include_folders(arguments)
    return [s for each in problems for s in judge_every_program(each, settings, include, show=show)]


def _save_reports(arguments: argparse.Namespace, suites: list[Suite] | None) -> None:
    """With no results yet, only check that the reports can be saved."""
    paths = {
        kind: Path(path) for kind in _ENDINGS if (path := getattr(arguments, kind)) and path != "-"
    }
    if not paths:
        return
    from cardjudge.compiling.cache import files_read
    from cardjudge.reporting.files import save_report
    from cardjudge.reporting.formats import FORMATS

    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise UserError("two reports have the same file; give each its own")
    build_programs()
    given = vars(arguments)
    used = [*arguments.solution, *files_read, *map(Path, given["checker-arg"] or [])]
    for command in filter(None, (given["checker"], given["interactor"])):
        with suppress(ValueError):
            used += map(Path, [command, *shlex.split(command)])
    for copy in map(Path, given["copy"] or []):
        used += [copy, *copy.rglob("*")]
    for kind, path in paths.items():
        content = FORMATS[kind](suites).encode() if suites else b""
        save_report(path, _ENDINGS[kind], content, _tests_read(arguments), used)


def judge_and_report(arguments: argparse.Namespace) -> list[Suite]:
    _save_reports(arguments, None)
    suites = judge(arguments, show=arguments.json != "-")
    _save_reports(arguments, suites)
    if arguments.json == "-":
        from cardjudge.reporting.formats import json_text

        sys.stdout.write(json_text(suites))
    return suites


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    if len(arguments.problems) == 1 and not (arguments.solution or arguments.all):
        problem = load_problem(arguments.problems[0])
        if arguments.topcoder:
            arguments.solution = [problem.folder / "topcoder.hpp"]
        elif (
            not problem.is_ours
            or arguments.watch
            or arguments.debug
            or arguments.language
            or arguments.sandbox
        ):
            arguments.solution = [problem.program_source]
    if arguments.watch:
        from cardjudge.running.watch import watch

        for source in arguments.solution:
            source.stat()
        build_programs()
        watch(
            lambda: judge_and_report(arguments), arguments.solution, lambda: _tests_read(arguments)
        )
    return exit_code_of(judge_and_report(arguments))

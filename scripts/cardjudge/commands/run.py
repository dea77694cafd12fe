"""judge.py. Most modules are imported where they are used, so that the usual call starts fast."""

import argparse
import sys
from functools import partial
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import Parser, UserError, coloured, printable
from cardjudge.judging import (
    Settings,
    Suite,
    TestResult,
    add_judge_options,
    exit_code_of,
    run_judge,
    settings_for,
    settings_from,
)
from cardjudge.places import program_path
from cardjudge.problems import load_problem, problem_names

EXAMPLES = """\
  %(prog)s                                     all the problems
  %(prog)s bridgepts --solution mine.cpp       your solution of one
  %(prog)s --tests samples --solution a.cpp    on any folder of tests
  %(prog)s --tests tests --solution class/*.cpp --csv marks.csv
  %(prog)s --package hello                     an ICPC problem package

exit status: 0 if all is accepted, 1 if not, 2 for a wrong call or a judge error"""


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Build what is out of date, then judge solutions.", EXAMPLES)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="all of them, if none is named")
    add(
        "--solution",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="judge these C, C++ or Python files in place of ours",
    )
    add("--topcoder", action="store_true", help="the solution is the problem's TopCoder class")
    add("--tests", action="append", default=[], type=Path, metavar="DIR", help="a folder of tests")
    add("--package", type=Path, metavar="DIR", help="an ICPC problem package")
    add("-I", dest="include", action="append", default=[], type=Path, metavar="DIR", help="headers")
    add("--csv", type=Path, metavar="FILE", help="save the table of results")
    add("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    add("--json", metavar="FILE", help="also write JSON; - prints it in place of the text")
    add_judge_options(parser)
    arguments = parser.parse_intermixed_args(words)
    if sum(map(bool, (arguments.problems, arguments.tests, arguments.package))) > 1:
        parser.error("give only one of PROBLEM, --tests and --package")
    if arguments.tests and not arguments.solution:
        parser.error("--tests needs --solution FILE")
    if arguments.solution and not (
        arguments.tests or arguments.package or len(arguments.problems) == 1
    ):
        parser.error("--solution needs one PROBLEM before it, or --tests or --package")
    if arguments.topcoder and len(arguments.problems) != 1:
        parser.error("--topcoder needs one PROBLEM")
    return arguments


def judge_our_solutions(names: list[str], overrides: Settings, *, show: bool) -> list[Suite]:
    problems = list(dict.fromkeys(map(load_problem, names or problem_names())))
    build_programs(*(problem.name for problem in problems))
    brief = show and len(problems) > 1 and sys.stdout.isatty()
    width = max(len(problem.name) for problem in problems)
    suites: list[Suite] = []
    for problem in problems:
        if show and not brief:
            print("\n" * bool(suites) + f"{problem.name}: {printable(problem.title)}")
        command = [str(program_path(problem.name))]
        settings = settings_for(problem, overrides)
        if brief:
            print(f"{problem.name:{width}}  ", end="", flush=True)
            results = run_judge([problem.testdata], command, settings)
            print(overview(results))
        else:
            results = run_judge([problem.testdata], command, settings, show=show)
        suites.append(Suite(problem.name, results))
        if "fail-fast" in overrides and suites[-1].first_failure:
            break
    if show and len(suites) > 1:
        failures = [suite.first_failure for suite in suites if suite.first_failure]
        print(f"\n{len(suites) - len(failures)} of {len(problems)} problems passed")
        for failure in [] if brief else failures:
            print(f"{failure.verdict:3} {printable(failure.name)}")
    return suites


def overview(results: list[TestResult]) -> str:
    """One line, and one more for each failure."""
    failures = [result for result in results if result.verdict != "AC"]
    passed = coloured(f"{len(results) - len(failures):3} of {len(results)} AC", good=not failures)
    lines = [f"{passed}  slowest {max(result.cpu_seconds for result in results):.3f} s"]
    for result in failures:
        verdict = coloured(f"{result.verdict:3}", good=False)
        lines.append(f"  {verdict} {printable(result.name)}: {result.message}")
    return "\n".join(lines)


def judge_given_solutions(
    arguments: argparse.Namespace, settings: Settings, *, show: bool
) -> list[Suite]:
    from cardjudge.compiling.programs import check_source
    from cardjudge.running.solutions import judge_sources

    tests, driver = arguments.tests, None
    if arguments.problems:
        problem = load_problem(arguments.problems[0])
        tests, settings = problem.plain_inputs(), settings_for(problem, settings)
        if arguments.topcoder:
            driver = problem.folder / "topcoder_driver.cpp"
            if not driver.exists():
                raise UserError(f"{problem.name} has no TopCoder form")
            arguments.solution = arguments.solution or [problem.folder / "topcoder.hpp"]
    for path in tests:
        if not path.exists():
            raise UserError(f"{path}: no such folder of tests")
    for source in arguments.solution:
        check_source(source, is_class=bool(driver))
    build_programs()
    judge = partial(run_judge, tests)
    return judge_sources(
        arguments.solution, judge, settings, arguments.include, show=show, driver=driver
    )


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    settings = settings_from(arguments)
    show = arguments.json != "-"
    destinations = {"csv": arguments.csv, "junit": arguments.junit}
    destinations["json"] = Path(arguments.json) if arguments.json and show else None
    destinations = {kind: path for kind, path in destinations.items() if path}
    if destinations or not show:
        from cardjudge.reporting import formats as reports
    for path in destinations.values():
        reports.check_destination(path, [*arguments.solution, *arguments.tests])
    if len({path.resolve() for path in destinations.values()}) < len(destinations):
        raise UserError("two reports have the same file; give each its own")
    if "checker" in settings or "interactor" in settings:
        from cardjudge.running.solutions import with_compiled_jury

        settings = with_compiled_jury(settings, arguments.include)

    if arguments.package:
        from cardjudge.icpc.verify import judge_package

        suites = judge_package(
            arguments.package, arguments.solution, settings, arguments.include, show=show
        )
    elif arguments.solution or arguments.topcoder:
        suites = judge_given_solutions(arguments, settings, show=show)
    else:
        suites = judge_our_solutions(arguments.problems, settings, show=show)

    for kind, path in destinations.items():
        path.write_bytes(reports.FORMATS[kind](suites).encode())
    if not show:
        sys.stdout.write(reports.json_text(suites))
    return exit_code_of(suites)

"""Judging a problem's own programs: the usual one, or all of them for its setter."""

import sys
from collections.abc import Sequence
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import UserError, coloured, printable, shown
from cardjudge.judging import Settings, Suite, list_tests, run_judge, settings_for
from cardjudge.places import program_path
from cardjudge.problems import Problem
from cardjudge.reporting.terminal import overview


def judge_built_programs(
    problems: list[Problem], overrides: Settings, include: Sequence[Path], *, show: bool
) -> list[Suite]:
    """Ours are built by CMake, and get the lenient tests too."""
    build_programs(*(problem.name for problem in problems if problem.is_ours))
    brief = show and len(problems) > 1 and sys.stdout.isatty()
    width = max(len(problem.name) for problem in problems)
    suites: list[Suite] = []
    for problem in problems:
        if brief:
            print(f"{printable(problem.name):{width}}  ", end="", flush=True)
        elif show:
            print("\n" * bool(suites) + f"{printable(problem.name)}: {printable(problem.title)}")
        command, settings = [str(program_path(problem.name))], settings_for(problem, overrides)
        if settings.keys() & {"checker", "interactor"} or not problem.is_ours:
            from cardjudge.compiling.programs import command_for_tool
            from cardjudge.running.task import with_compiled_jury

            settings = with_compiled_jury(settings, include)
            if not problem.is_ours:
                command = command_for_tool(problem.program_source, f"solution of {problem.name}")
        results = run_judge([problem.testdata], command, settings, show=show and not brief)
        if brief:
            print(overview(results))
        total = len(list_tests([problem.testdata])) if "fail-fast" in overrides else 0
        suites.append(Suite(problem.name, results, total=total))
        if "fail-fast" in overrides and suites[-1].first_failure:
            break
    if show and len(suites) > 1:
        failures = [suite.first_failure for suite in suites if suite.first_failure]
        print(f"\n{len(suites) - len(failures)} of {len(problems)} problems passed")
        for failure in [] if brief else failures:
            print(f"{failure.verdict:3} {printable(failure.name)}")
    return suites


def _mismatch(suite: Suite, declared: str, *, may_be_slow: bool) -> str:
    """A wrong solution needs its verdict on some test, and that or AC on the rest."""
    allowed = {"AC", declared, *["TLE"] * may_be_slow, *["PC"] * (declared == "WA")}
    for result in suite.results:
        if result.verdict not in allowed:
            cause = result.message.partition("\n")[0]
            return f"expected {declared}, got {result.verdict} on {result.name}: {cause}"
    found = any(result.verdict == declared for result in suite.results)
    return "" if found else f"expected {declared}, which no test gave"


def judge_every_program(
    problem: Problem, overrides: Settings, include: Sequence[Path], *, show: bool
) -> list[Suite]:
    """The reference may be slow: a test on which it runs out of time is counted, not failed."""
    from cardjudge.compiling.build_options import Build
    from cardjudge.running.solutions import Preparer, judge_source, with_own_output_folder
    from cardjudge.running.task import open_task

    if "fail-fast" in overrides:
        raise UserError("--fail-fast does not go with --all, where every verdict counts")
    reference = problem.source("reference")
    right = [
        path
        for path in (problem.solution, problem.program_source, reference)
        if path and path.exists()
    ]
    programs = dict.fromkeys(right or [problem.solution], "AC") | problem.wrong_solutions()
    names = {path: printable(str(path.relative_to(problem.folder))) for path in programs}
    suites = []
    with open_task(problem, [], overrides, include) as task:
        scheme = task.scheme() if problem.groups else None
        if show:
            print(
                f"{shown(problem.folder)}: {len(task.tests)} tests, "
                f"{task.settings['time-limit']} s each"
            )
        for path, declared in programs.items():
            settings = with_own_output_folder(task.settings, Path(problem.name, names[path]))
            suite = judge_source(path, task.judge, settings, Preparer(Build(include)), show=False)
            suites.append(
                suite._replace(
                    total=len(task.tests),
                    mismatch=_mismatch(suite, declared, may_be_slow=path == reference),
                )
            )
            slowest = max(suite.results, key=lambda result: result.cpu_seconds)
            count = sum(result.verdict == declared for result in suite.results)
            detail = f"{declared} on {count} of {len(task.tests)}"
            if path == reference and count < len(task.tests):
                detail += ", and too slow for the rest"
            elif declared == "AC":
                share = slowest.cpu_seconds / float(str(settings["time-limit"]))
                detail += (
                    f"; slowest {slowest.cpu_seconds:.3f} s, {share:.0%} of the time limit, on "
                    f"{slowest.name}"
                )
            if scheme and not suites[-1].mismatch:
                detail += f"; score {scheme.text(task.by_name(suite))}"
            if show:
                mark = coloured(
                    "FAILED" if suites[-1].mismatch else "ok    ", good=not suites[-1].mismatch
                )
                print(
                    f"{mark}  {names[path]:{max(map(len, names.values()))}}  "
                    f"{printable(suites[-1].mismatch or detail)}"
                )
    return suites

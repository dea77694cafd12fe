"""`cardjudge run`: do the job that the request asks for, explain a failure, and save reports.

Modules that a passing run does not need are imported where they are used, to speed up start-up.
"""

import os
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import note, printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import FailingCase, Run
from cardjudge.base.options import JURY
from cardjudge.commands.flags import refuse
from cardjudge.commands.run.failure import (
    Failure,
    explain,
    failure_to_explain,
    show_last_exchanges,
)
from cardjudge.commands.run.jobs import judge_every_program, judge_solutions, topcoder_driver_of
from cardjudge.commands.run.problems import judge_problems
from cardjudge.commands.run.request import Request, read_request
from cardjudge.compile.build import Build
from cardjudge.engine.judge_binary import changed_files
from cardjudge.judging.evaluate import with_built_jury
from cardjudge.judging.saving import check_reports, save_reports
from cardjudge.problem.loading import Problem, tests_passed_over
from cardjudge.problem.rounds import for_sources


class _Outcome(NamedTuple):
    runs: list[Run]
    failure: Failure | None = None  # The failure to explain after the verdicts are printed.
    left_out: str = ""  # A message about tests that were found but not judged.


def main(words: list[str]) -> int:
    request = read_request(words)
    if request.own_input:
        return _run_on_own_input(request)
    if request.watch:
        from cardjudge.commands.watch import watch

        # The request is read again each time, since problem.toml may have changed.
        sources = request.sources or request.problems[0].own_sources
        watch(lambda: _judge_and_report(read_request(words)), sources, request.test_paths)
    return max(run.exit_code for run in _judge_and_report(request))


def _build_of(request: Request) -> Build:
    if not request.sandbox:
        return request.build
    from cardjudge.sandbox.confinement import Sandbox

    return request.build._replace(sandbox=Sandbox(request.test_paths, classmates=request.sources))


def _run_on_own_input(request: Request) -> int:
    from cardjudge.commands.run.own_input import run_on_own_input

    [source], [problem] = request.sources, request.problems
    refuse(request.changes, [*JURY, "save_output"], "-, where nothing is judged or kept")
    options = problem.options.changed(request.changes)
    with tempfile.TemporaryDirectory() as scratch:
        return run_on_own_input(source, options, _build_of(request), Path(scratch))


def _judge_and_report(request: Request) -> list[Run]:
    if request.reports:
        check_reports(request.reports, request.test_paths, request.sources, request.changes)
    with tempfile.TemporaryDirectory() as scratch, open(os.devnull, "w") as nowhere:
        with redirect_stdout(nowhere if request.prints_json else sys.stdout):
            runs, failure, left_out = _do_job(request, Path(scratch))
            case = _explain(failure, request) if failure else None
        if failure and case:
            runs[runs.index(failure.run)] = failure.run._replace(cases={failure.result.name: case})
        try:
            _write_reports(request, runs)
            if request.add and runs[0].failures:
                from cardjudge.commands.run.failing_case import add_case

                add_case(failure, case, request)
        finally:
            _report_unjudged_tests(request, left_out)
    return runs


def _report_unjudged_tests(request: Request, left_out: str) -> None:
    """Say which tests were not judged. This is printed last, so that the user cannot miss it."""
    for problem in [] if request.tests else request.problems:
        if others := ", ".join(map(shown, tests_passed_over(problem))):
            note(f"not judged, since the tests are in {shown(problem.testdata)}: {others}")
    if left_out and request.prints_json:
        note(left_out)
    elif left_out:
        print(printable(left_out))


def _do_job(request: Request, scratch: Path) -> _Outcome:
    """Judge, and print the verdicts."""
    for source in request.sources:
        if not source.exists() and not request.topcoder:
            raise UserError(f"{source}: no such file")
    build, changes = _build_of(request), request.changes
    if request.package:
        from cardjudge.commands.run.package import judge_package

        return _Outcome(judge_package(request.package, request.sources, changes, build, scratch))
    problems = [problem.changed(changes) for problem in request.problems]
    if request.every_program:
        refuse(changes, ["fail_fast"], "--all, where every verdict counts")
        return _Outcome([run for each in problems for run in judge_every_program(each, build)])
    if not request.sources:
        judged = judge_problems(problems, request, build, scratch)
        return _Outcome([run for _, run in judged], failure_to_explain(judged))
    driver = topcoder_driver_of(problems[0]) if request.topcoder else None
    problem = with_built_jury(_with_tests(problems[0], request, scratch), build)
    runs = judge_solutions(problem, request.sources, build, driver)
    failure = failure_to_explain([(problem, runs[0])]) if len(runs) == 1 else None
    return _Outcome(runs, failure, problem.left_out if any(run.results for run in runs) else "")


def _with_tests(problem: Problem, request: Request, scratch: Path) -> Problem:
    if request.tests:
        return problem.with_given_tests(request.tests, scratch)
    problem = problem.with_tests()
    return for_sources(problem, request.sources) if request.tests_are_near else problem


def _explain(failure: Failure, request: Request) -> FailingCase | None:
    """Print the explanation of the failure, and return its failing case if one was found."""
    # If the program is what changed a test, another run would change it again.
    may_run_again = request.case_seconds and not changed_files
    if may_run_again and not failure.problem.options.interactor:
        from cardjudge.commands.run.failing_case import explain_with_case

        return explain_with_case(failure, request)
    explain(failure, names_program=not request.sources)
    if may_run_again and not request.prints_json:
        show_last_exchanges(failure)
    return None


def _write_reports(request: Request, runs: list[Run]) -> None:
    if request.reports:
        reads = frozenset().union(*(run.reads for run in runs))
        check_reports(request.reports, request.test_paths, reads, request.changes)
        save_reports(request.reports, runs)
    if request.prints_json:
        from cardjudge.judging.formats import json_text

        sys.stdout.write(json_text(runs))

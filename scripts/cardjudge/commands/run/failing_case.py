"""The failing case in `cardjudge run`: looking for it, and saving it with --add."""

from pathlib import Path

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import FailingCase, Program
from cardjudge.case.finding import MOST_BYTES, FailedTest, find_case
from cardjudge.case.lines import Finding
from cardjudge.case.probes import OutOfTimeError
from cardjudge.case.saving import NewTest
from cardjudge.case.text import case_text
from cardjudge.commands.run.failure import Failure, explain
from cardjudge.commands.run.request import Request
from cardjudge.engine.judge_binary import changed_files
from cardjudge.judging.evaluate import judge_program
from cardjudge.judging.helpers import build_trusted
from cardjudge.problem.loading import bare_problem
from cardjudge.problem.new_tests import folder_for_tests, save_as_next_test
from cardjudge.problem.rounds import new_test_prefix


def _brute_force_beside(request: Request) -> Path | None:
    """Return brute.* from the solution's folder. Under --sandbox that folder is not trusted."""
    if request.sandbox or not request.sources or request.sources[0].stem == "brute":
        return None
    return bare_problem(request.sources[0].parent).source("brute")


def _passes(program: Program, failure: Failure, seconds: float) -> bool:
    options = failure.problem.options.with_helper_limits()._replace(
        time_limit=seconds, verbose=False, save_output=None
    )
    problem = failure.problem.with_only([failure.test])._replace(options=options)
    return judge_program(problem, program).verdict == "AC"


def _reference_for(failure: Failure, request: Request) -> Program | None:
    """Return the problem's reference, or else a brute force, which may belong to another problem.

    The search checks a reference before it follows it. A brute force gives the answer for --add
    only if it passes the failed test.
    """
    try:
        if source := failure.problem.source("reference"):
            return build_trusted(source, "reference", request.build)
        if not (source := _brute_force_beside(request)):
            return None
        brute_force = build_trusted(source, "reference", request.build)
    except UserError as error:  # The verdicts stand, and the search can do without it.
        note(str(error))
        return None
    if request.add and not _passes(brute_force, failure, request.case_seconds):
        note(f"{shown(source)} is not used, since it does not pass {failure.result.short_name}")
        return None
    return brute_force


def _search(failure: Failure, request: Request) -> Finding:
    problem, run, test, result = failure
    assert run.program
    if not test.answer or max(test.input.stat().st_size, test.answer.stat().st_size) > MOST_BYTES:
        return None
    text, answer, seconds = test.input.read_bytes(), test.answer.read_bytes(), request.case_seconds
    failed = FailedTest(run.program, problem.options, result, text, answer)
    try:
        return find_case(failed, seconds, lambda: _reference_for(failure, request), add=request.add)
    except OutOfTimeError:
        note(f"{result.short_name}: finding the case takes over {seconds:g} s; see --case-time")
        return None


def explain_with_case(failure: Failure, request: Request) -> FailingCase | None:
    """Look for the failing case, print the failure's explanation, and return the case."""
    found, verbose = _search(failure, request), failure.problem.options.verbose
    text = case_text(found, failure.result, verbose=verbose) if found else ""
    explain(failure, text, names_program=not request.sources)
    return found if isinstance(found, FailingCase) else None


def _folder_for_case(request: Request) -> Path:
    first = request.test_paths[0]
    return first if first.is_dir() else folder_for_tests(request.sources[0].parent)


def _test_to_add(failure: Failure | None, case: FailingCase | None) -> NewTest:
    if changed_files:
        raise UserError(f"nothing was added, since {changed_files[0]} changed during the run")
    if not failure:
        reason = "the solution failed no test"
    elif not case:
        reason = f"the runs show no smaller case in {failure.result.short_name} that fails"
    elif not case.number and not failure.problem.source("reference"):
        # A problem's reference refuses invalid input. A brute force may answer 4 of 12 queries.
        reason = "the first lines of the input may not be a valid test"
    elif case.test:
        return case.test
    else:
        reason = case.why_no_test
    raise UserError(
        f"nothing was added, since {reason}. `cardjudge stress --add` looks for a small test, and "
        "`cardjudge add` saves a test that you type"
    )


def add_case(failure: Failure | None, case: FailingCase | None, request: Request) -> None:
    """Save the case, and say so on standard error, since standard output may hold a report."""
    text, answer = _test_to_add(failure, case)
    folder = _folder_for_case(request)
    start = new_test_prefix(bare_problem(folder), request.sources[0])
    count = int(text.split(maxsplit=1)[0]) if case and case.number else 0
    size = f", with {count} case{'s' * (count > 1)}" if count else ""
    note(f"added {save_as_next_test(folder, text, answer, start)}{size}")

"""The failing case in `cardjudge run`: looking for it, and saving it with --add."""

from pathlib import Path

from cardjudge.base.console import note
from cardjudge.base.errors import UserError
from cardjudge.base.model import FailingCase
from cardjudge.commands.run_failure import Failure, explain
from cardjudge.commands.run_request import Request
from cardjudge.judging.case_text import case_text
from cardjudge.judging.failing_case import MOST_BYTES, find_case
from cardjudge.judging.probes import OutOfTimeError
from cardjudge.problem.loading import bare_problem
from cardjudge.problem.new_tests import folder_for_tests, save_as_next_test
from cardjudge.problem.rounds import start_of_test_names


def _case_of(failure: Failure, seconds: float) -> FailingCase | None:
    problem, run, test, result = failure
    assert run.program
    if not test.answer or max(test.input.stat().st_size, test.answer.stat().st_size) > MOST_BYTES:
        return None
    text, answer = test.input.read_bytes(), test.answer.read_bytes()
    try:
        return find_case(run.program, problem.options, result, text, answer, seconds)
    except OutOfTimeError:
        note(f"{result.short_name}: finding the case takes over {seconds:g} s; see --case-time")
        return None


def explain_with_case(failure: Failure, request: Request) -> FailingCase | None:
    """Look for the failing case, print the failure's explanation, and return the case."""
    case = _case_of(failure, request.case_seconds)
    text = case_text(case, verbose=failure.problem.options.verbose) if case else ""
    explain(failure, text, names_program=not request.sources)
    return case


def _folder_for_case(request: Request) -> Path:
    first = request.test_paths[0]
    return first if first.is_dir() else folder_for_tests(request.sources[0].parent)


def add_case(failure: Failure | None, case: FailingCase | None, request: Request) -> None:
    """The files are named on standard error, since standard output may hold a report."""
    if not failure or not case or not case.test:
        raise UserError("nothing was added, since no whole case was found")
    folder = _folder_for_case(request)
    start = start_of_test_names(bare_problem(folder), request.sources[0])
    note(f"added {save_as_next_test(folder, *case.test, start)}")

"""The failing case in `cardjudge run`: looking for it, and saving it with --add."""

from pathlib import Path

from cardjudge.base.console import note, pass_on
from cardjudge.base.errors import UserError
from cardjudge.base.model import FailingCase, Program
from cardjudge.case.finding import MOST_BYTES, FailedTest, find_case
from cardjudge.case.lines import Finding
from cardjudge.case.probes import OutOfTimeError
from cardjudge.case.text import case_text
from cardjudge.commands.run.failure import Failure, explain
from cardjudge.commands.run.request import Request
from cardjudge.judging.helpers import build_trusted
from cardjudge.judging.terminal import cut_to_terminal, quoted
from cardjudge.problem.loading import bare_problem
from cardjudge.problem.new_tests import folder_for_tests, save_as_next_test
from cardjudge.problem.rounds import new_test_prefix


def _search(failure: Failure, request: Request) -> Finding:
    problem, run, test, result = failure
    assert run.program
    if not test.answer or max(test.input.stat().st_size, test.answer.stat().st_size) > MOST_BYTES:
        return None

    def reference() -> Program | None:
        try:
            source = problem.source("reference")
            return build_trusted(source, "reference", request.build) if source else None
        except UserError as error:  # The verdicts stand, and the search can do without it.
            note(str(error))
            return None

    text, answer, seconds = test.input.read_bytes(), test.answer.read_bytes(), request.case_seconds
    failed = FailedTest(run.program, problem.options, result, text, answer)
    try:
        return find_case(failed, seconds, reference, add=request.add)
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


def add_case(failure: Failure | None, case: FailingCase | None, request: Request) -> None:
    """Save the case, and show it on standard error, since standard output may hold a report."""
    if not failure or not case or not case.test:
        reason = case.why_no_test if case else "no whole case was found"
        raise UserError(
            f"nothing was added, since {reason}. `cardjudge stress --add` takes the answer from a "
            "reference, and `cardjudge add` saves a test that you type"
        )
    folder = _folder_for_case(request)
    start = new_test_prefix(bare_problem(folder), request.sources[0])
    note(f"added {save_as_next_test(folder, *case.test, start)}")
    for title, text in zip(("input", "answer"), case.test, strict=True):
        pass_on(cut_to_terminal(quoted(title, text)))

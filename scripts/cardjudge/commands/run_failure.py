"""What `cardjudge run` adds after the verdicts: the failing case, or a conversation's end."""

from pathlib import Path

from cardjudge.base.console import note, printable
from cardjudge.base.errors import UserError
from cardjudge.base.model import Program, Result, Run, Test
from cardjudge.judging.evaluate import judge
from cardjudge.judging.failing_case import MOST_BYTES, find_case
from cardjudge.judging.probes import OutOfTimeError, lines_of
from cardjudge.judging.terminal import case_text, quoted
from cardjudge.problem.loading import Problem, bare_problem
from cardjudge.problem.new_tests import save_as_next_test
from cardjudge.problem.rounds import start_of_test_names

_LAST_LINES = 8


def _first_judged(problem: Problem, run: Run, *verdicts: str) -> tuple[Test, Result] | None:
    results = [(test, run.results[test.name]) for test in problem.tests if test.name in run.results]
    failed = [(test, result) for test, result in results if result.verdict in verdicts]
    return min(failed, key=lambda pair: pair[1].turn, default=None)


def _show_last_exchanges(
    problem: Problem, program: Program, run: Run, scratch: Path, seconds: float
) -> None:
    """From a second run, since to record every conversation would slow each one."""
    if not (failed := _first_judged(problem, run, "WA", "RE", "TLE")):
        return
    test, result = failed
    wall_limit = min(seconds, problem.options.wall_limit or seconds)
    changes = {"save_output": scratch / "talk", "wall_limit": max(wall_limit, 0.001)}
    [again] = judge(problem.with_only([test]).changed(changes), program).results.values()
    transcript = next(scratch.glob("talk/**/*.output"), None)
    if again.verdict == result.verdict and transcript:
        print(f"{printable(result.short_name)}: the last exchanges of a second run (> is yours)")
        print(quoted("talk", b"".join(lines_of(transcript.read_bytes())[-_LAST_LINES:])))


def _with_failing_case(
    problem: Problem, program: Program, run: Run, seconds: float, *, show: bool
) -> Run:
    if not (failed := _first_judged(problem, run, "WA", "RE")):
        return run
    test, result = failed
    if not test.answer or max(test.input.stat().st_size, test.answer.stat().st_size) > MOST_BYTES:
        return run
    text, answer = test.input.read_bytes(), test.answer.read_bytes()
    try:
        case = find_case(program, problem.options, result, text, answer, seconds)
    except OutOfTimeError:
        note(f"{result.short_name}: finding the case takes over {seconds:g} s; see --case-time")
        return run
    if case and show:
        print(f"{printable(result.short_name)}: {case_text(case, verbose=problem.options.verbose)}")
    return run._replace(cases={result.name: case} if case else {})


def look_into(problem: Problem, run: Run, scratch: Path, seconds: float, *, show: bool) -> Run:
    """For a run with failures. Its verdicts stay as they are."""
    assert run.program
    if not problem.options.interactor:
        return _with_failing_case(problem, run.program, run, seconds, show=show)
    if show:
        _show_last_exchanges(problem, run.program, run, scratch, seconds)
    return run


def add_case(run: Run, folder: Path, source: Path) -> None:
    """The files are named on standard error, since standard output may hold a report."""
    test = next((case.test for case in run.cases.values()), None)
    if not test:
        raise UserError("nothing was added, since no whole case was found")
    start = start_of_test_names(bare_problem(folder), source)
    note(f"added {save_as_next_test(folder, *test, start)}")

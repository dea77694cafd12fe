"""Choosing the one failure that `cardjudge run` explains after the verdicts, and explaining it."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import printable
from cardjudge.base.model import Result, Run, Test
from cardjudge.judging.evaluate import judge_program
from cardjudge.judging.terminal import indented, quoted
from cardjudge.problem.loading import Problem

_LAST_EXCHANGES = 8
_SECOND_RUN_SECONDS = 2.0  # So that a conversation in which both sides wait ends soon.


class Failure(NamedTuple):
    problem: Problem
    run: Run
    test: Test
    result: Result


def failure_to_explain(judged: Iterable[tuple[Problem, Run]]) -> Failure | None:
    """Return the failure that the judge chose in the first run that has one.

    There is none for NA and JE, which are explained beside their verdicts.
    """
    failures = (
        Failure(problem, run, test, result)
        for problem, run in judged
        for test in problem.tests
        if (result := run.results.get(test.name)) and result.is_explained
    )
    return next(failures, None)


def explain(failure: Failure, case: str = "", *, names_program: bool = False) -> None:
    """Print the text of the failing case, or else the parts of the judge's explanation."""
    result = failure.result
    place = f"{failure.run.name} on {result.short_name}" if names_program else result.short_name
    if case:
        print(f"{printable(place)}: {case}")
    elif not failure.problem.options.verbose:  # With -v, the judge has explained every test.
        remarks = indented([result.cause, *result.notes, *result.advice])
        print(f"{printable(place)}:\n{remarks}{result.excerpts}{result.stderr_excerpt}", end="")


def show_last_exchanges(failure: Failure) -> None:
    """Run an interactive test again to record it, since recording every test would slow it."""
    problem, run, test, result = failure
    if not run.program or result.verdict not in ("WA", "RE", "TLE"):
        return
    wall_limit = min(_SECOND_RUN_SECONDS, problem.options.wall_limit or _SECOND_RUN_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        changes = {"save_output": Path(folder), "wall_limit": wall_limit}
        again = judge_program(problem.with_only([test]).changed(changes), run.program)
        transcript = next(Path(folder).rglob("*.output"), None)
        if again.verdict == result.verdict and transcript:
            lines = transcript.read_bytes().removesuffix(b"\n").split(b"\n")
            print("    The last exchanges of a second run (> is yours):")
            print(quoted("talk", b"\n".join(lines[-_LAST_EXCHANGES:])))

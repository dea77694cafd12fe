"""Choosing the one failure that `cardjudge run` explains after the verdicts, and explaining it."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import printable
from cardjudge.base.model import Result, Run, Test
from cardjudge.judging.evaluate import judge_program
from cardjudge.judging.terminal import cut_to_terminal, quoted
from cardjudge.problem.loading import Problem

_LAST_EXCHANGES = 8
_SECOND_RUN_SECONDS = 2.0  # So that a conversation in which both sides wait ends soon.


class Failure(NamedTuple):
    problem: Problem
    run: Run
    test: Test
    result: Result


def _rank(failure: Failure) -> tuple[bool, int, int]:
    """Samples come first, since the statement explains them. Then the smallest input wins."""
    return not failure.result.is_sample, failure.test.input.stat().st_size, failure.result.turn


def failure_to_explain(judged: Iterable[tuple[Problem, Run]]) -> Failure | None:
    """None if no solution failed a test. NA and JE are explained beside their verdicts."""
    failures = [
        Failure(problem, run, test, result)
        for problem, run in judged
        for test in problem.tests
        if (result := run.results.get(test.name)) and result.verdict not in ("AC", "NA", "JE")
    ]
    return min(failures, key=_rank, default=None)


def explain(failure: Failure, case: str = "", *, names_program: bool = False) -> None:
    """Print the judge's evidence. A failing case takes the place of the judge's excerpts.

    `case` is a heading and then indented lines, or empty.
    """
    result = failure.result
    place = f"{failure.run.name} on {result.short_name}" if names_program else result.short_name
    if failure.problem.options.verbose:  # The evidence already stands beside each verdict.
        if case:
            print(f"{printable(place)}: {case}")
        return
    heading, _, excerpts = case.partition("\n")
    above, _, stderr = result.evidence.partition(result.excerpts or "\0")
    repeats_the_case = result.verdict == "WA" and not any(a in result.cause for a in result.advice)
    if case and repeats_the_case:
        above = above.replace(f"    {result.cause}\n", "", 1)
    print(f"{printable(place)}: {heading}".rstrip())
    print(above + cut_to_terminal(f"{excerpts}\n" if case else result.excerpts) + stderr, end="")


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
            print(cut_to_terminal(quoted("talk", b"\n".join(lines[-_LAST_EXCHANGES:]))))

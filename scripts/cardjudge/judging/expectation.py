"""The verdicts that a problem's submissions are expected to get, in wrong/ or in a package."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import Run
from cardjudge.problem.loading import Problem

_ACCEPTED = frozenset(["AC"])
CRASHES = frozenset(("RE", "MLE", "OLE"))  # The ICPC package format has one verdict for all three.
EVERY_VERDICT = frozenset(("AC", "WA", "TLE")) | CRASHES


def _expand_braces(pattern: str) -> Iterator[str]:
    if not (braces := re.search(r"\{([^{}]*)\}", pattern)):
        yield pattern
        return
    for choice in braces[1].split(","):
        yield from _expand_braces(pattern[: braces.start()] + choice + pattern[braces.end() :])


def matches(pattern: str, name: str, *, or_parent: bool = True) -> bool:
    """Whether a name matches a glob pattern, such as "secret/{a,b}*". A * does not match a slash.

    With `or_parent`, the pattern may match a parent directory: "secret" matches "secret/1".
    """
    choices = (
        re.escape(each.rstrip("/")).replace(r"\*", "[^/]*") for each in _expand_braces(pattern)
    )
    inside = "(?:/.*)?" if or_parent else ""
    return bool(re.fullmatch(f"(?:{'|'.join(choices)}){inside}", name, re.DOTALL))


class Expectation(NamedTuple):
    """What a submission must get on the tests that match the pattern `tests`.

    Every such test must get a verdict in `permitted`, and at least one a verdict in `required`.
    """

    tests: str = "*"
    permitted: frozenset[str] = EVERY_VERDICT
    required: frozenset[str] = EVERY_VERDICT
    score: tuple[float, float] | None = None
    message: str = ""  # The validator's judgemessage.txt must contain this for at least one test.
    bounds_time: bool = True  # Whether a package's time limit may be derived from it.

    def mismatch(self, run: Run, scores: Mapping[str, float]) -> str:
        """Describe how the run fails this expectation, or return "" if the run meets it.

        `scores` maps each group's name to its score, and "" to the total score.
        """
        results = [result for name, result in run.results.items() if matches(self.tests, name)]
        place = "" if self.tests == "*" else f" in {self.tests}"
        named = self.permitted if self.required == EVERY_VERDICT else self.required
        wanted = " or ".join(sorted(named - {"MLE", "OLE"} if named >= CRASHES else named))
        for result in results:
            if result.verdict not in self.permitted:
                got = f"{result.verdict} on {result.name}: {result.message}"
                return f"expected {wanted}{place}, got {got}"
        if results and not any(result.verdict in self.required for result in results):
            return f"expected {wanted}{place}, which no test gave"
        messages = (result.feedback.get("judgemessage.txt", "") for result in results)
        if self.message and not any(self.message in message for message in messages):
            return f"expected the message '{self.message}'{place}, which no test gave"
        return self._score_mismatch(scores, place)

    def _score_mismatch(self, scores: Mapping[str, float], place: str) -> str:
        if not self.score:
            return ""
        groups = [name for name in scores if matches(self.tests, name, or_parent=False)]
        lowest, highest = self.score
        wanted = f"{lowest:g}" if lowest == highest else f"{lowest:g} to {highest:g}"
        for group in [""] if self.tests == "*" and groups else groups:
            if not lowest - 1e-6 <= scores[group] <= highest + 1e-6:
                return f"expected a score of {wanted}{place}, got {scores[group]:g}"
        return "" if groups else f"expected a score{place}, which has none"


class Submission(NamedTuple):
    name: str
    source: Path  # In a package, it may be a folder.
    expectations: Sequence[Expectation]
    language: str | None = None
    entry: str | None = None

    def mismatch(self, run: Run, scores: Mapping[str, float]) -> str:
        """Describe the first way in which the run fails the expectations, or return ""."""
        if run.compile_error:
            return f"it does not compile: {run.compile_error.first_error()}"
        for result in run.failures:
            if result.verdict == "JE":
                return f"got JE on {result.name}: {result.message}"
        return next(filter(None, (each.mismatch(run, scores) for each in self.expectations)), "")


def submissions_of(problem: Problem) -> list[Submission]:
    """Return the problem's solution, fast program, reference and wrong solutions.

    The reference may get TLE on some tests. A wrong solution that declares WA may also get PC.
    """
    right = [path for path in (problem.solution, problem.program_source) if path.exists()]
    reference = problem.source("reference")
    if not right and not reference:
        right = [problem.solution]  # Building it will report that it is missing.
    expected = dict.fromkeys(right, Expectation("*", _ACCEPTED, _ACCEPTED))
    if reference:
        expected[reference] = Expectation("*", _ACCEPTED | {"TLE"}, _ACCEPTED)
    for path, verdict in problem.wrong_solutions().items():
        permitted = _ACCEPTED | ({"WA", "PC"} if verdict == "WA" else {verdict})
        expected[path] = Expectation("*", permitted, frozenset([verdict]))
    return [
        Submission(str(path.relative_to(problem.folder)), path, [expectation])
        for path, expectation in expected.items()
    ]

"""The verdicts that a problem's own submissions must get, in wrong/ and in packages alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import Run
from cardjudge.problem.loading import Problem

_ACCEPTED = frozenset(["AC"])
CRASHES = frozenset(("RE", "MLE", "OLE"))  # A package knows them as one verdict.
EVERY_VERDICT = frozenset(("AC", "WA", "TLE")) | CRASHES


def _expanded(pattern: str) -> Iterator[str]:
    if not (braces := re.search(r"\{([^{}]*)\}", pattern)):
        yield pattern
        return
    for choice in braces[1].split(","):
        yield from _expanded(pattern[: braces.start()] + choice + pattern[braces.end() :])


def matches(pattern: str, name: str, *, or_above: bool = True) -> bool:
    """A * stays within one name. A folder's pattern also matches what is in it."""
    choices = (re.escape(each.rstrip("/")).replace(r"\*", "[^/]*") for each in _expanded(pattern))
    inside = "(?:/.*)?" if or_above else ""
    return bool(re.fullmatch(f"(?:{'|'.join(choices)}){inside}", name, re.DOTALL))


class Expectation(NamedTuple):
    """The tests that match need a permitted verdict each, and a required one at least once."""

    tests: str = "*"
    permitted: frozenset[str] = EVERY_VERDICT
    required: frozenset[str] = EVERY_VERDICT
    score: tuple[float, float] | None = None
    message: str = ""  # Some test's validator must say this.
    bounds_time: bool = True  # Whether a package's time limit may be derived from it.

    def mismatch(self, run: Run, scores: Mapping[str, float]) -> str:
        """How the run misses it, or "". `scores` has each group's, and the whole's under ""."""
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
        groups = [name for name in scores if matches(self.tests, name, or_above=False)]
        lowest, highest = self.score
        wanted = f"{lowest:g}" if lowest == highest else f"{lowest:g} to {highest:g}"
        for group in [""] if self.tests == "*" else groups:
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
        """The first way in which the run is not what was expected, or ""."""
        if run.compile_error:
            return f"it does not compile: {run.compile_error.first_error()}"
        for result in run.failures:
            if result.verdict == "JE":
                return f"got JE on {result.name}: {result.message}"
        return next(filter(None, (each.mismatch(run, scores) for each in self.expectations)), "")


def submissions_of(problem: Problem) -> list[Submission]:
    """Its own programs. The reference may be too slow, and partial credit may go with WA."""
    right = [path for path in (problem.solution, problem.program_source) if path.exists()]
    reference = problem.source("reference")
    if not right and not reference:
        right = [problem.solution]  # Building it says that it is missing.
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

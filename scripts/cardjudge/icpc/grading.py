"""Computes a submission's scores in a scoring problem, by the legacy or the 2025-09 rules."""

import math
import statistics
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Result, Run, Test
from cardjudge.icpc.config import Config
from cardjudge.icpc.package import Package, PackageGroup, inherited

_AGGREGATES: dict[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "avg": statistics.fmean,
    "min": min,
    "max": max,
}
_LEGACY_FLAGS = (
    "worst_error",
    "no_errors",
    "first_error",
    "always_accept",
    "ignore_sample",
    "accept_if_any_accepted",
    *_AGGREGATES,
)


class ScoreError(Exception):
    """The validator or the settings gave a score that the format calls a judge error."""


class Grade(NamedTuple):
    accepted: bool
    score: float


def _number(configs: list[Config], key: str, usual: float) -> float:
    if not (found := inherited(configs, key)):
        return usual
    try:
        return float(str(found[0].get(key)).replace("unbounded", "inf"))
    except ValueError:
        raise found[0].error(f"{key} is {found[0].get(key)!r}; expected a number") from None


def _words(configs: list[Config], key: str) -> list[str]:
    return (found[0].words(key) or []) if (found := inherited(configs, key)) else []


def score_range(group: PackageGroup) -> tuple[float, float]:
    words = _words(group.configs, "range") or ["-inf", "inf"]
    try:
        lowest, highest = map(float, words)
    except ValueError:
        raise group.configs[0].error(
            f"range is {' '.join(words)!r}; expected two numbers"
        ) from None
    return lowest, highest


class Grader:
    """Grades one run. `scores` maps each group's name to its score, and "" to the total score."""

    def __init__(self, package: Package, results: Mapping[str, Result]) -> None:
        self.results, self.configs = results, package.configs
        self.scores: dict[str, float] = {}
        self.passed: dict[str, bool] = {}
        self.needs_scores = "score" in package.kinds
        if package.has_legacy_grading:
            self.whole = self._grade_legacy_group(package.data)
        else:
            groups = {
                item.name: item for item in package.data.items if isinstance(item, PackageGroup)
            }
            self.passed["sample"] = "sample" not in groups or self._all_accepted(groups["sample"])
            score = (
                self._score_current_group(groups["secret"], is_top=True)
                if "secret" in groups
                else 0
            )
            self.whole = Grade(True, score)
        self.scores[""] = self.whole.score

    def _is_accepted(self, test: Test) -> bool:
        return test.name in self.results and self.results[test.name].verdict == "AC"

    def _all_accepted(self, group: PackageGroup) -> bool:
        return all(map(self._is_accepted, group.tests()))

    def _validator_number(self, test: Test, file: str) -> float | None:
        """Return the number that the validator wrote to `file`, or None if there is no file."""
        result = self.results.get(test.name)
        if not result or (text := result.feedback.get(file)) is None:
            return None
        try:
            if math.isfinite(number := float(text)):
                return number
        except ValueError:
            pass
        raise ScoreError(f"{test.name}: {file} holds {text[:40]!r}; expected a number")

    def _legacy_test(self, test: Test) -> Grade:
        if not self._is_accepted(test):
            return Grade(False, _number(self.configs[test.name], "reject_score", 0))
        given = self._validator_number(test, "score.txt")
        if given is None and self.needs_scores:
            raise ScoreError(f"{test.name}: the validator wrote no score.txt")
        return Grade(
            True, _number(self.configs[test.name], "accept_score", 1) if given is None else given
        )

    def _grade_legacy_group(self, group: PackageGroup) -> Grade:
        flags = _words(group.configs, "grader_flags")
        for flag in set(flags) - set(_LEGACY_FLAGS):
            raise group.configs[0].error(f"the default grader has no flag '{flag}'")
        grades = []
        for item in group.items:
            grade = (
                self._grade_legacy_group(item)
                if isinstance(item, PackageGroup)
                else self._legacy_test(item)
            )
            if not (item.name == "sample" and "ignore_sample" in flags):
                grades.append(grade)
            if not grade.accepted and _words(group.configs, "on_reject") != ["continue"]:
                break
        verdicts = [grade.accepted for grade in grades] or [False]
        modes = [flag for flag in flags if flag.endswith(("error", "errors", "always_accept"))]
        accepts_any = "accept_if_any_accepted" in flags and any(verdicts)
        accepted = all(verdicts) or modes[-1:] == ["always_accept"] or accepts_any
        aggregate = _AGGREGATES[next((f for f in reversed(flags) if f in _AGGREGATES), "sum")]
        # The format's default grader also rounds to six decimals.
        score = round(aggregate([grade.score for grade in grades] or [0]), 6)
        if accepted and not (limits := score_range(group))[0] <= score <= limits[1]:
            raise ScoreError(f"the score of {group.name or 'data'} is {score:g}, outside its range")
        self.scores[group.name] = score if accepted else _number(group.configs, "reject_score", 0)
        return Grade(accepted, self.scores[group.name])

    def _current_test(self, test: Test, most: float, *, is_scored: bool) -> float:
        score, share = (
            self._validator_number(test, "score.txt"),
            self._validator_number(test, "score_multiplier.txt"),
        )
        accepted = self._is_accepted(test)
        wrote_any = score is not None or share is not None
        fault = ""
        if score is not None and share is not None:
            fault = "both score.txt and score_multiplier.txt"
        elif wrote_any and self.results[test.name].verdict == "WA":
            fault = "a score for a test that it rejected"
        elif wrote_any and not is_scored:
            fault = "a score in a pass-fail group"
        elif accepted and is_scored and math.isinf(most) and score is None:
            fault = "no score.txt in an unbounded group"
        elif not (0 <= (share or 0) <= 1 and 0 <= (score or 0) <= most + 1e-9):
            fault = "a score out of range"
        if fault:
            raise ScoreError(f"{test.name}: the validator wrote {fault}")
        if not accepted:
            return 0
        return score if score is not None else most * (1 if share is None else share)

    def _score_current_group(self, group: PackageGroup, *, is_top: bool) -> float:
        own = group.own_configs
        # A draft of the format kept the aggregation and the score under `scoring`, and the format's
        # example packages still do.
        mode = [
            *_words(own, "score_aggregation"),
            *_words(own, "scoring.aggregation"),
            "sum" if is_top else "pass-fail",
        ][0]
        inner = [
            item for item in group.items if isinstance(item, PackageGroup) and item.own_configs
        ]
        tests = list(group.tests())
        drafted = _number(own, "scoring.score", math.nan) * (len(tests) if mode == "sum" else 1)
        most = _number(own, "max_score", drafted if drafted >= 0 else 100 if is_top else math.inf)
        if mode not in ("pass-fail", "sum", "min") or (mode == "pass-fail" and math.isinf(most)):
            raise own[0].error(
                f"score_aggregation is '{mode}'; expected sum, min, or pass-fail with a max_score"
            )
        if inner and len(inner) < len(group.items):
            raise inner[0].own_configs[0].error(f"{group.name} holds both groups and tests")
        required = _words(own, "require_pass")
        for name in set(required) - self.passed.keys():
            raise own[0].error(f"require_pass names '{name}', which is no earlier group")
        each = most / len(tests) if mode == "sum" else most
        parts = [self._score_current_group(item, is_top=False) for item in inner] or [
            self._current_test(test, each, is_scored=mode != "pass-fail") for test in tests
        ]
        reached = all(self.passed[name] for name in required)
        self.passed[group.name] = reached and self._all_accepted(group)
        score = (
            (most if self.passed[group.name] else 0)
            if mode == "pass-fail"
            else _AGGREGATES[mode](parts)
        )
        if score > most + 1e-6:
            raise ScoreError(f"the score of {group.name} is {score:g}, above its max_score")
        self.scores[group.name] = score if reached else 0
        return self.scores[group.name]


def grade(package: Package, run: Run) -> Grader | None:
    """Return the run's scores as a Grader, or None for a pass-fail problem."""
    try:
        return Grader(package, run.results) if "scoring" in package.kinds else None
    except ScoreError as error:
        raise UserError(f"{shown(package.root)}: for {run.name}, {error}") from None

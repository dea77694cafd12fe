"""Computes a score from the tests' verdicts and points, following the problem's groups."""

import math
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.model import Result
from cardjudge.problem.loading import Problem
from cardjudge.problem.manifest import Group

_EVERY_TEST = Group("all", ("*",), 100)


def points_text(points: float, most: float = math.inf) -> str:
    """Rounds to two decimals, but never to 0 or to `most`: 99.995 of 100 is shown as 99.99."""
    shown = min(points, round(most, 2) - 0.01) if 0 < points < most else points
    if points > 0:
        shown = max(shown, 0.01)
    return f"{shown:.2f}".rstrip("0").rstrip(".")


def points_out_of(points: float, most: float) -> str:
    return f"{points_text(points, most)} of {points_text(most)}"


class Scheme(NamedTuple):
    members: dict[Group, list[str]]
    full_points: float | None

    @property
    def most(self) -> float:
        return sum(group.points for group in self.members)

    def credit(self, result: Result | None) -> float:
        """The fraction of a test that was earned. A test that was not run earns nothing."""
        if not result or result.verdict != "PC":
            return float(bool(result and result.verdict == "AC"))
        if result.points is None:
            raise UserError(
                f"{result.name}: the checker gave partial credit with no number of points"
            )
        if not self.full_points:
            raise UserError(
                f"{result.name}: the checker gave {result.points:g} points; set full_points or "
                "--full-points to say out of how many"
            )
        return max(result.points, 0) / self.full_points

    def scores(self, results: Mapping[str, Result]) -> dict[Group, float]:
        scores = {}
        for group, names in self.members.items():
            credits = [self.credit(results.get(name)) for name in names]
            share = min(credits) == 1 if group.scoring == "all" else sum(credits) / len(credits)
            scores[group] = group.points * share
        return scores

    def text(self, results: Mapping[str, Result]) -> str:
        scores = self.scores(results)
        parts = [f"{g.name} {points_out_of(s, g.points)}" for g, s in scores.items()]
        whole = points_out_of(sum(scores.values()), self.most)
        return whole if _EVERY_TEST in scores else f"{whole} ({', '.join(parts)})"


def scheme_of(problem: Problem) -> Scheme:
    members, names = {}, [test.name for test in problem.tests]
    for group in problem.groups or [_EVERY_TEST]:
        members[group] = [name for name in names if any(fnmatchcase(name, p) for p in group.tests)]
        if not members[group]:
            example = f"; the tests have names like '{names[0]}'" if names else ""
            raise UserError(
                f"the group '{group.name}' matches no test with {' or '.join(group.tests)}{example}"
            )
    return Scheme(members, problem.options.full_points)

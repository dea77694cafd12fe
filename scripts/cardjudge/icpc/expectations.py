"""What a package declares about its submissions: their folders, and submissions.yaml."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardjudge.icpc.config import Config
from cardjudge.judging import TestResult

VERDICTS = frozenset(("AC", "WA", "TLE", "RTE"))
_FOLDERS = {  # What each permits, and what it requires.
    "accepted": ("AC", "AC"),
    "rejected": ("AC WA TLE RTE", "WA TLE RTE"),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC TLE", "TLE"),
    "run_time_error": ("AC RTE", "RTE"),
    "brute_force": ("AC TLE RTE", "TLE RTE"),
}
_LEGACY_FOLDERS = {
    "accepted": ("AC", "AC"),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC WA TLE", "TLE"),
    "run_time_error": ("AC WA TLE RTE", "RTE"),
}
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_OTHER_KEYS = ("language", "entrypoint", "authors", "model_solution")


def verdict_of(result: TestResult) -> str:
    """In the format's own words."""
    return "RTE" if result.verdict in ("RE", "MLE", "OLE") else result.verdict


def _expanded(pattern: str) -> Iterator[str]:
    if not (braces := re.search(r"\{([^{}]*)\}", pattern)):
        yield pattern
        return
    for choice in braces[1].split(","):
        yield from _expanded(pattern[: braces.start()] + choice + pattern[braces.end() :])


def matches(pattern: str, name: str, *, or_above: bool = True) -> bool:
    """A * stays within one name. A folder's pattern also matches what is in it."""
    choices = (re.escape(each.rstrip("/")).replace(r"\*", "[^/]*") for each in _expanded(pattern))
    return bool(re.fullmatch(f"(?:{'|'.join(choices)})" + "(?:/.*)?" * or_above, name))


class Rule(NamedTuple):
    tests: str = "*"
    permitted: frozenset[str] = VERDICTS
    required: frozenset[str] = VERDICTS
    score: tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: str = "true"

    @property
    def bounds_from_below(self) -> bool:
        return self.use_for_time_limit != "false" and "TLE" not in self.permitted

    @property
    def bounds_from_above(self) -> bool:
        return self.use_for_time_limit != "false" and self.required == {"TLE"}

    def mismatch(
        self,
        results: Mapping[str, TestResult],
        messages: Mapping[str, str],
        scores: Mapping[str, float],
    ) -> str:
        """Why the results break it, or "". All are by the names under data/."""
        own = [name for name in results if matches(self.tests, name)]
        place = "" if self.tests == "*" else f" in {self.tests}"
        wanted = " or ".join(
            sorted(self.required if self.required != VERDICTS else self.permitted)
        ).replace("RTE", "RE")
        for result in map(results.__getitem__, own):
            if verdict_of(result) not in self.permitted:
                cause = result.message.partition("\n")[0]
                return f"expected {wanted}{place}, got {result.verdict} on {result.name}: {cause}"
        if own and not any(verdict_of(results[name]) in self.required for name in own):
            return f"expected {wanted}{place}, which no test gave"
        if self.message and not any(self.message in messages.get(name, "") for name in own):
            return f"expected the message '{self.message}'{place}, which no test gave"
        if not self.score:
            return ""
        groups = (
            [""]
            if self.tests == "*"
            else [name for name in scores if matches(self.tests, name, or_above=False)]
        )
        lowest, highest = self.score
        for group in groups:
            if not lowest - 1e-6 <= scores[group] <= highest + 1e-6:
                wanted = f"{lowest:g}" + f" to {highest:g}" * (highest != lowest)
                return f"expected a score of {wanted}{place}, got {scores[group]:g}"
        return "" if groups else f"expected a score{place}, which has none"


class Declared(NamedTuple):
    rules: list[Rule]
    language: str | None = None
    entrypoint: str | None = None


def _folder_rule(folder: str, *, legacy: bool) -> Rule | None:
    if not (row := (_LEGACY_FOLDERS if legacy else _FOLDERS).get(folder)):
        return None
    rule = Rule("*", frozenset(row[0].split()), frozenset(row[1].split()))
    return rule._replace(use_for_time_limit="false") if legacy and folder != "accepted" else rule


class Expectations:
    def __init__(self, submissions: Path, tests: list[str], *, legacy: bool, scoring: bool) -> None:
        self.legacy, self.scoring, self.tests = legacy, scoring, tests
        path = submissions / "submissions.yaml"
        self.config = Config(path) if path.exists() else None
        self.tables = self._table(self.config.content, "it") if self.config else {}
        self.names = [str(path.relative_to(submissions)) for path in submissions.rglob("*")]

    def _error(self, message: str) -> Exception:
        assert self.config, "only its content can be at fault"
        return self.config.error(message)

    def _table(self, value: object, place: str) -> dict[str, Any]:
        if not isinstance(value, dict) and value not in ("", "~", "null"):
            raise self._error(f"expected keys and values in {place}")
        return value if isinstance(value, dict) else {}

    def _score(self, value: Any, place: str) -> tuple[float, float]:
        if not self.scoring:
            raise self._error(f"{place}: score is only for scoring problems")
        try:
            lowest, highest = map(float, [value] * 2 if isinstance(value, str) else value)
        except (ValueError, TypeError):
            lowest = highest = math.nan
        if not lowest <= highest:
            raise self._error(f"{place}: score is {value!r}; expected a number, or a rising pair")
        return lowest, highest

    def _rule(self, rule: Rule, table: Mapping[str, Any], place: str) -> Rule:
        changes: dict[str, Any] = {}
        for key in table.keys() & {"permitted", "required"}:
            words = [table[key]] if isinstance(table[key], str) else list(map(str, table[key]))
            if not words or not VERDICTS.issuperset(words):
                raise self._error(
                    f"{place}: {key} is {table[key]!r}; expected some of AC, WA, TLE and RTE"
                )
            changes[key] = frozenset(words)
        if "score" in table:
            changes["score"] = self._score(table["score"], place)
        use = str(table.get("use_for_time_limit", rule.use_for_time_limit)).lower()
        if use not in ("true", "false", "lower", "upper"):
            raise self._error(
                f"{place}: use_for_time_limit is '{use}'; expected true, false, lower or upper"
            )
        rule = rule._replace(
            **changes, message=str(table.get("message", "")), use_for_time_limit=use
        )
        if use == "lower":
            return rule._replace(permitted=rule.permitted - {"TLE"})
        return rule._replace(required=frozenset(["TLE"])) if use == "upper" else rule

    def of(self, submission: str) -> Declared:
        """`submission` is its path under submissions/."""
        folder = submission.partition("/")[0]
        usual = _folder_rule(folder, legacy=self.legacy)
        rules = []
        settings: dict[str, str] = {}
        for pattern, value in self.tables.items():
            inside = (name for name in self.names if name.startswith(f"{submission}/"))
            if not any(matches(pattern, name) for name in (submission, *inside)):
                continue
            table = self._table(value, pattern)
            if (
                pattern == folder and usual
            ):  # The folder's own name changes its rule; others add one.
                usual = self._rule(usual, table, pattern)
            elif table.keys() & set(_RULE_KEYS):
                rules.append(self._rule(Rule(), table, pattern))
            settings |= {key: str(table[key]) for key in table.keys() & {"language", "entrypoint"}}
            for tests in (key for key in table if key not in (*_RULE_KEYS, *_OTHER_KEYS)):
                place = f"{pattern}: {tests}"
                if not any(matches(tests, name) for name in self.tests):
                    raise self._error(f"{place} is no known key, and matches no test")
                for key in self._table(table[tests], place).keys() - set(_RULE_KEYS):
                    raise self._error(f"{place}: unknown key '{key}'")
                rules.append(self._rule(Rule(tests), self._table(table[tests], place), place))
        return Declared([*filter(None, [usual]), *rules], **settings)

    def unused_patterns(self) -> list[str]:
        return [each for each in self.tables if not any(matches(each, name) for name in self.names)]

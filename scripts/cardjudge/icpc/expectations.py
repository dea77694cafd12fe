"""The results that a package expects of its submissions, from submissions.yaml and folder names."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cardjudge.icpc.config import Config
from cardjudge.icpc.package import Package
from cardjudge.icpc.sources import entries_of
from cardjudge.judging.expectation import CRASHES, Expectation, Submission, matches

# Maps each verdict of the package format to the judge's verdicts.
_VERDICTS = {"AC": {"AC"}, "WA": {"WA"}, "TLE": {"TLE"}, "RTE": CRASHES}
_FOLDERS = {  # For each folder: the permitted verdicts, and the verdicts of which one must occur.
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


def _judge_verdicts(verdicts: Iterable[str]) -> frozenset[str]:
    return frozenset(ours for theirs in verdicts for ours in _VERDICTS[theirs])


def folder_expectation(folder: str, *, legacy: bool) -> Expectation | None:
    if not (row := (_LEGACY_FOLDERS if legacy else _FOLDERS).get(folder)):
        return None
    permitted, required = (_judge_verdicts(words.split()) for words in row)
    return Expectation("*", permitted, required, bounds_time=not legacy or folder == "accepted")


class Expectations:
    def __init__(self, package: Package) -> None:
        self.folder = package.root / "submissions"
        self.legacy, self.scoring = package.legacy, "scoring" in package.kinds
        self.tests = [test.name for test in package.problem.tests]
        path = self.folder / "submissions.yaml"
        self.config = Config(path) if path.exists() else None
        self.tables = self._table(self.config.content, "it") if self.config else {}
        self.names = [str(path.relative_to(self.folder)) for path in self.folder.rglob("*")]

    def _error(self, message: str) -> Exception:
        assert self.config, "only submissions.yaml can cause these errors"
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

    def _rule(self, rule: Expectation, table: Mapping[str, Any], place: str) -> Expectation:
        changes: dict[str, Any] = {}
        for key in table.keys() & {"permitted", "required"}:
            words = [table[key]] if isinstance(table[key], str) else list(map(str, table[key]))
            if not words or not _VERDICTS.keys() >= set(words):
                raise self._error(
                    f"{place}: {key} is {table[key]!r}; expected some of AC, WA, TLE and RTE"
                )
            changes[key] = _judge_verdicts(words)
        if "score" in table:
            changes["score"] = self._score(table["score"], place)
        use = str(table.get("use_for_time_limit", rule.bounds_time)).lower()
        if use not in ("true", "false", "lower", "upper"):
            raise self._error(
                f"{place}: use_for_time_limit is '{use}'; expected true, false, lower or upper"
            )
        rule = rule._replace(
            **changes, message=str(table.get("message", "")), bounds_time=use != "false"
        )
        if use == "lower":
            return rule._replace(permitted=rule.permitted - {"TLE"})
        return rule._replace(required=frozenset(["TLE"])) if use == "upper" else rule

    def submissions(self) -> list[Submission]:
        """Return all the submissions, starting with those in accepted/."""
        paths = [path for folder in entries_of(self.folder) for path in entries_of(folder)]
        return list(map(self._submission, sorted(paths, key=lambda p: p.parent.name != "accepted")))

    def _submission(self, path: Path) -> Submission:
        submission = str(path.relative_to(self.folder))
        folder = submission.partition("/")[0]
        usual = folder_expectation(folder, legacy=self.legacy)
        rules = []
        settings: dict[str, str] = {}
        for pattern, value in self.tables.items():
            inside = (name for name in self.names if name.startswith(f"{submission}/"))
            if not any(matches(pattern, name) for name in (submission, *inside)):
                continue
            table = self._table(value, pattern)
            # A pattern that is exactly the folder's name changes the folder's default rule. Any
            # other pattern adds a rule.
            if pattern == folder and usual:
                usual = self._rule(usual, table, pattern)
            elif table.keys() & set(_RULE_KEYS):
                rules.append(self._rule(Expectation(), table, pattern))
            settings |= {key: str(table[key]) for key in table.keys() & {"language", "entrypoint"}}
            for tests in (key for key in table if key not in (*_RULE_KEYS, *_OTHER_KEYS)):
                place = f"{pattern}: {tests}"
                if not any(matches(tests, name) for name in self.tests):
                    raise self._error(f"{place} is no known key, and matches no test")
                for key in self._table(table[tests], place).keys() - set(_RULE_KEYS):
                    raise self._error(f"{place}: unknown key '{key}'")
                rules.append(
                    self._rule(Expectation(tests), self._table(table[tests], place), place)
                )
        expectations = [usual, *rules] if usual else rules
        language, entry = settings.get("language"), settings.get("entrypoint")
        return Submission(submission, path, expectations, language, entry)

    def unused_patterns(self) -> list[str]:
        return [each for each in self.tables if not any(matches(each, name) for name in self.names)]

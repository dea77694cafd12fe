"""Finding the number of the first case that fails, by running the program with lower counts."""

from collections.abc import Callable
from typing import NamedTuple

from cardjudge.case.answers import Answers
from cardjudge.case.cases import Cases
from cardjudge.case.probes import Probe, first_where

REJECTED = ("WA", "PC")


class Search(NamedTuple):
    """What every step of the search knows about the failed test."""

    cases: Cases  # As the program reads them.
    guide: Cases  # As the reference reads them. Without a usable reference, this is `cases`.
    answers: Answers
    whole: Probe  # The run on the unchanged test.

    @property
    def exits_early(self) -> bool:
        """Whether the program exits with status 0 and no output for the last case."""
        expected = max(len(self.answers.lines), self.cases.count)  # A checker may need no answer.
        is_short = self.whole.ended_well and len(self.whole.lines) < expected
        return is_short and self.cases.first(self.cases.count - 1).outcome == self.whole.outcome


def failing_number(search: Search) -> int | None:
    """Return the number of the first case that fails, or None if the runs do not show it.

    The first line may not be a count of cases at all. If it is the length of an array that the
    program sorts, a lower number changes the earlier output, and the result is None.
    """
    cases, _, answers, whole = search
    if not cases.count or (cases.count > len(answers.lines) and not answers.has_checker):
        return None
    if not whole.ended_well:
        return _first_count(
            search, lambda n: cases.first(n).fails_like(whole.result), len(whole.lines)
        )
    if search.exits_early:
        number = _exiting_number(search)
    else:
        number = _rejected_number(search) if answers.has_checker else _wrong_number(search)
    for count in (number - 1, number) if number else ():
        if whole.lines[: len(cases.printed(count))] != cases.printed(count):
            return None
    return number


def _first_count(search: Search, fails: Callable[[int], bool], right_lines: int) -> int | None:
    """Return the lowest count that fails. If half the answer's lines are right, start halfway."""
    count = search.cases.count
    guess = right_lines * count // max(len(search.answers.lines), count) + 1
    return first_where(fails, 1, count, guess)


def _rejected_number(search: Search) -> int | None:
    """Return 27 if the checker accepts the output of 26 cases, and rejects that of 27.

    Both verdicts are needed. A checker that ignores the count rejects even 0 cases, and then
    nothing is known about case 1.
    """
    cases, _, answers, _ = search

    def verdict(count: int) -> str:
        return cases.first(count, answers.for_checker(count)).result.verdict

    number = first_where(lambda count: verdict(count) != "AC", 1, cases.count, guess=1)
    is_borne_out = number and verdict(number - 1) == "AC" and verdict(number) in REJECTED
    return number if is_borne_out else None


def _wrong_number(search: Search) -> int | None:
    """Return the first case that prints the wrong line, or too many lines or too few."""
    cases, guide, answers, whole = search
    if (wrong := answers.first_wrong_line(whole)) is None:
        return None
    is_miscounted = len(whole.lines) != len(answers.lines) == cases.count

    def fails(count: int) -> bool:
        size = len(cases.printed(count))
        return size > wrong or size != (count if is_miscounted else len(guide.printed(count)))

    number = _first_count(search, fails, wrong)
    ignores_count = number == 1 and cases.printed(1) == whole.lines
    return None if ignores_count else number


def _exiting_number(search: Search) -> int | None:
    """Return the case in which the program exits.

    Say that case 7 is the last that prints anything. The program exits either after that output, or
    in case 8 before its output. A run on two copies of case 7 tells which.
    """
    cases, _, _, whole = search
    if not whole.lines:
        return 1
    last = _first_count(search, lambda n: cases.printed(n) == whole.lines, len(whole.lines) - 1)
    if not last or not (start := cases.end_of(last - 1)):
        return None
    twice = cases.input_of(2, cases.lines[start : cases.lines_needed(last)] * 2)
    goes_on = len(cases.prober.run(twice).lines) > len(cases.output_of(last))
    return last + 1 if goes_on else last

"""Finding the number of the first case that fails, by running the program with lower counts."""

from collections.abc import Callable
from typing import NamedTuple

from cardjudge.case.answers import Answers
from cardjudge.case.cases import Cases
from cardjudge.case.probes import Probe, first_where


class Search(NamedTuple):
    cases: Cases  # As the program reads them.
    guide: Cases  # As the reference reads them. Without a usable reference, this is `cases`.
    answers: Answers
    whole: Probe  # The run on the unchanged test.

    @property
    def exits_early(self) -> bool:
        """Whether the program exits with status 0 and no output for the last case."""
        is_short = self.whole.ended_well and len(self.whole.lines) < len(self.answers.lines)
        return is_short and self.cases.first(self.cases.count - 1).outcome == self.whole.outcome


def failing_number(search: Search) -> int | None:
    """Return None if a lower count changes the output, as a lower length of an array does."""
    cases, _, answers, whole = search
    if not 0 < cases.count <= len(answers.lines):
        return None
    if not whole.ended_well:
        return _first_count(
            search, lambda n: cases.first(n).fails_like(whole.result), len(whole.lines)
        )
    number = _exiting_number(search) if search.exits_early else _wrong_number(search)
    for count in (number - 1, number) if number else ():
        if whole.lines[: len(cases.printed(count))] != cases.printed(count):
            return None
    return number


def _first_count(search: Search, fails: Callable[[int], bool], right_lines: int) -> int | None:
    guess = right_lines * search.cases.count // len(search.answers.lines) + 1
    return first_where(fails, 1, search.cases.count, guess)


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
    """Return the last case that prints anything, or the next if the program survives that case."""
    cases, _, _, whole = search
    if not whole.lines:
        return 1
    last = _first_count(search, lambda n: cases.printed(n) == whole.lines, len(whole.lines) - 1)
    if not last or not (start := cases.end_of(last - 1)):
        return None
    twice = cases.input_of(2, cases.lines[start : cases.lines_needed(last)] * 2)
    goes_on = len(cases.prober.run(twice).lines) > len(cases.output_of(last))
    return last + 1 if goes_on else last

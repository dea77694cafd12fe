"""Finding the lines of the failing case, in the input and in the answer."""

from typing import NamedTuple

from cardjudge.base.model import FailingCase
from cardjudge.case.cases import Cases
from cardjudge.case.number import Search
from cardjudge.case.probes import Probe, filled, first_where

SHORT_PREFIX = 15  # A failing prefix of up to this many lines is shown whole.
_LONGEST_RECORD = 12  # In an input without a count, the most lines that give one answer.


class LostPlace(NamedTuple):
    """The program stops reading before or after the end of the input, so no case is named."""

    unread: int | None  # How many whole lines the program leaves. None if it reads past the end.
    number: int  # The first case that fails.


Finding = FailingCase | LostPlace | None


def lines_of_case(search: Search, number: int) -> Finding:
    """Return the input, answer and output of the case with this number, if they are clear."""
    if search.guide is not search.cases:
        return _case_by_reference(search, number)
    if search.exits_early or not search.whole.ended_well:
        return _case_that_ends_the_run(search, number)
    return _lost_place(search.cases, number) or _case_with_wrong_output(search, number)


def _case_by_reference(search: Search, number: int) -> FailingCase | None:
    """Return this case, with the lines that the reference reads and prints for it.

    If the program already stops at the wrong line after case 2, return case 2 instead.
    """
    cases, guide, answers, _ = search

    def is_lost(count: int) -> bool:
        end = guide.end_of(count)
        return cases.reads_as_it_goes and end is not None and not cases.reads_exactly(count, end)

    lost = first_where(is_lost, 1, number - 1, number - 1) if number > 1 else None
    number = lost or number
    start, end, text = guide.end_of(number - 1), guide.end_of(number), guide.alone(number)
    answer = answers.lines[len(guide.printed(number - 1)) : len(guide.printed(number))]
    if (
        start
        and end
        and text
        and guide.prober.is_right(text, answers.as_first_case(number, answer))
    ):
        return _case(search, number, start, end, answer)._replace(loses_place=bool(lost))
    return None


def _lost_place(cases: Cases, number: int) -> LostPlace | None:
    """Return how far the program stops from the end of the input, or None if it may stop there."""
    if not cases.reads_as_it_goes or cases.reads_exactly(cases.count, cases.last):
        return None
    end = cases.lines_needed(cases.count)
    if end and end > cases.last:  # The last case ends with a blank line.
        return None
    return LostPlace(end and len(filled(cases.lines[end:])), number)


def _case_with_wrong_output(search: Search, number: int) -> FailingCase | None:
    """Return the case, or None if its wrong output may be the fault of an earlier case."""
    cases, _, answers, whole = search
    start, end = cases.end_of(number - 1), cases.end_of(number)
    if not start or not end or start >= end:
        return None
    if not _is_evenly_spaced(cases, number, start, end) and (
        not cases.reads_exactly(cases.count, cases.last) or cases.may_stop_early(number - 1, start)
    ):
        return None
    before, output = len(cases.printed(number - 1)), cases.output_of(number)
    later = whole.lines[before + len(output) :]
    if number > 1 and answers.may_be_shifted(before, output, later):
        return None
    return _case(search, number, start, end, answers.of_case(number, before, output, later))


def _case_that_ends_the_run(search: Search, number: int) -> Finding:
    """Return the case in which the program crashes, runs out of time or exits.

    That may happen in line 1 of a case with 3 lines. So the case is known to be whole only if the
    remaining lines give the remaining answers, or if all cases have equally many lines.
    """
    cases, _, answers, whole = search
    start, end = cases.end_of(number - 1), cases.lines_needed(number)
    if not end:
        return _lost_place(cases, number)
    if not start or start >= end:
        return None
    before = len(cases.printed(number - 1))
    earlier = cases.input_of(number - 1, cases.lines[cases.head : start])
    if number == 1 or cases.prober.is_right(earlier, answers.lines[:before]):
        later = _right_output_after(search, number, end)
        case = _case(search, number, start, end, answers.of_case(number, before, [], later))
        if later is not None or _is_evenly_spaced(cases, number, start, end):
            return case
        if number == 1 or case.exits:  # Otherwise the lines may be the rest of the previous case.
            return case._replace(is_whole=False)
    if whole.result.verdict in ("WA", "TLE"):
        return None
    prefix = _end_of_prefix(cases, start, end, None, [])
    return prefix._replace(is_whole=False, stderr_excerpt=whole.result.stderr_excerpt)


def _right_output_after(search: Search, number: int, end: int) -> list[bytes] | None:
    """Run the later cases on lines[end:]. Return their output, or None unless it is right."""
    cases, answers, count = search.cases, search.answers, search.cases.count - number
    if not count or end >= cases.last:
        return [] if not count and end >= cases.last else None
    rest = Cases(cases.prober, cases.input_of(count, cases.lines[end:]))
    later = answers.renumbered(rest.printed(count), number)
    if answers.has_checker:
        answer = answers.as_first_case(number + 1, answers.lines[-len(later) :])
        is_right = rest.first(count, b"".join(answer)).result.verdict == "AC"
    else:
        is_right = rest.first(count).ended_well and answers.ends_with(later)
    return later if is_right and rest.reads_exactly(count, rest.last) else None


def _is_evenly_spaced(cases: Cases, number: int, start: int, end: int) -> bool:
    return cases.is_evenly_spaced(number - 1, start) and cases.is_evenly_spaced(number, end)


def _case(
    search: Search, number: int, start: int, end: int, answer: list[bytes] | None
) -> FailingCase:
    cases = search.cases
    exits = search.exits_early and number < cases.count
    case = _lines(cases, start, end, answer, cases.output_of(number))
    errors = cases.first(number).result.stderr_excerpt
    return case._replace(number=number, total=cases.count, exits=exits, stderr_excerpt=errors)


def _lines(
    cases: Cases, start: int, end: int, answer: list[bytes] | None, output: list[bytes]
) -> FailingCase:
    """Return lines[start:end] with no case number, and without leading blank lines."""
    start = next((at for at in range(start, end) if cases.lines[at].strip()), start)
    text, joined = b"".join(cases.lines[start:end]), None if answer is None else b"".join(answer)
    return FailingCase(start + 1, end, text, joined, b"".join(output))


def _end_of_prefix(
    cases: Cases, start: int, end: int, answer: list[bytes] | None, output: list[bytes]
) -> FailingCase:
    """Return lines[start:end] as the end of a failing prefix, with its start if it is short."""
    case = _lines(cases, start, end, answer, output)
    earlier = cases.lines[: case.first_line - 1] if end <= SHORT_PREFIX else []
    return case._replace(earlier_input=b"".join(earlier))


def failing_prefix(search: Search) -> FailingCase | None:
    """For an input without a count: return the last lines of the shortest prefix that fails.

    If 40 lines give the first wrong answer, and 38 lines give only the right answers before it,
    these are lines 39 and 40.
    """
    cases, _, answers, whole = search
    lines, expected = cases.lines, answers.lines
    wrong = answers.first_wrong_line(whole) if whole.ended_well else len(expected) - 1
    is_paired = len(whole.lines) == len(expected) or not whole.ended_well
    if wrong is None or len(expected) < 2 or not is_paired or whole.result.verdict == "TLE":
        return None

    def run(end: int) -> Probe:
        return cases.prober.run(b"".join(lines[:end]))

    def fails(end: int) -> bool:
        if not whole.ended_well:
            return run(end).outcome == whole.outcome
        return run(end).lines[: wrong + 1] == whole.lines[: wrong + 1]

    end = first_where(fails, 1, len(lines), (wrong + 1) * len(lines) // len(expected)) or 0
    # A slightly shorter prefix must give part of the output. A truncated array does not.
    for start in reversed(range(max(end - _LONGEST_RECORD, 1), end)):
        if run(start).ended_well and 0 < (before := len(run(start).lines)) <= wrong:
            answer = expected[before : wrong + 1] if whole.ended_well else None
            prefix = _end_of_prefix(cases, start, end, answer, run(end).lines[before : wrong + 1])
            return prefix._replace(stderr_excerpt=run(end).result.stderr_excerpt)
    return None

"""Making a test for --add from a failing case. Its answer is right, and the program fails it."""

from cardjudge.base.model import FailingCase
from cardjudge.judging.case_number import Search
from cardjudge.judging.cases import Cases
from cardjudge.judging.probes import Prober, first_where, lines_of

_OTHER_CASES = 8  # At most this many are tried, to see whether the cases are independent.


def with_new_test(case: FailingCase, search: Search, reference: Prober | None) -> FailingCase:
    """Return the case with `test` set, or else with `why_no_test`."""
    cases, guide, answers, _ = search
    number, own = case.number or 0, lines_of(case.answer or b"")
    # These two bugs show only in a later case. Leftover state needs earlier cases instead.
    looks_ahead = reference and (case.loses_place or case.exits)
    fewest, most = 0, cases.count - number if looks_ahead else max(number - 1, 0)
    if not reference:
        if not number or not case.is_whole:
            return case._replace(why_no_test="no whole case was found, and there is no reference")
        is_exact = cases.prober.options.compare == "exact"
        if not own or (is_exact and b"".join(answers.lines) != answers.text):
            return case._replace(why_no_test="the answer of the case is not certain")
        before = len(cases.printed(number - 1))
        lines = cases.lines[cases.head : cases.end_of(number - 1)] + cases.lines[case.last_line :]
        others = Cases(cases.prober, cases.input_of(cases.count - 1, lines))
        expected = answers.lines[:before] + answers.renumbered(
            answers.lines[before + len(own) :], -1
        )
        if not _two_are_right_alone(others, expected, search):
            return case._replace(why_no_test="the cases may build on each other")
        fewest = 0 if _many_are_right(others, expected) else most

    def failing_test(extra: int) -> tuple[bytes, bytes] | None:
        """Return the case and `extra` neighbours as a test, or None unless the program fails it."""
        first, last = (number, number + extra) if looks_ahead else (number - extra, number)
        start = guide.end_of(first - 1) if number else 0
        end = guide.end_of(last) if last > number else case.last_line
        if start is None or end is None:
            return None
        lines = cases.lines[start:end]
        text = guide.input_of(extra + 1, lines) if number else b"".join(lines)
        if not reference:
            earlier = answers.lines[len(cases.printed(first - 1)) : len(cases.printed(number - 1))]
            answer = answers.as_first_case(first, earlier + own)
        elif reference.run(text).ended_well:
            answer = [reference.run(text).output]
        else:
            return None
        return None if cases.prober.is_right(text, answer) else (text, b"".join(answer))

    extra = first_where(lambda extra: bool(failing_test(extra)), fewest, most, fewest)
    if extra is None:
        return case._replace(why_no_test="no part of the test with a known answer fails")
    return case._replace(test=failing_test(extra))


def _two_are_right_alone(others: Cases, expected: list[bytes], search: Search) -> bool:
    """Return whether two cases with different answers are right when each is run alone."""
    right: set[bytes] = set()
    for number in range(1, min(others.count, _OTHER_CASES) + 1):
        if len(right) == 2 or not others.first(number).ended_well:
            break
        own = expected[len(others.printed(number - 1)) : len(others.printed(number))]
        answer = search.answers.as_first_case(number, own)
        if (text := others.alone(number)) and others.prober.is_right(text, answer):
            right.add(b"".join(answer))
    return len(right) == 2


def _many_are_right(others: Cases, expected: list[bytes]) -> bool:
    """Return whether the earlier cases can be dropped. Two cases may be right alone by chance."""
    if others.count < _OTHER_CASES or not (end := others.end_of(_OTHER_CASES)):
        return False
    text = others.input_of(_OTHER_CASES, others.lines[others.head : end])
    answer = expected[: len(others.printed(_OTHER_CASES))]
    return others.prober.is_right(text, answer) and others.repeats(_OTHER_CASES, end)

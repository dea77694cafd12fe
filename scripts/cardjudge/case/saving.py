"""Making a test for --add from a failing case. Its answer is right, and the program fails it."""

from cardjudge.base.model import FailingCase
from cardjudge.case.cases import Cases
from cardjudge.case.number import Search
from cardjudge.case.probes import Prober, first_where, lines_of

_OTHER_CASES = 8  # At most this many are tried, to see whether the cases are independent.


def with_new_test(case: FailingCase, search: Search, reference: Prober | None) -> FailingCase:
    """Return the case with `test` set, or else with `why_no_test`."""
    cases, answers, number = search.cases, search.answers, case.number or 0
    if not case.is_whole or not (number or reference):
        return case._replace(why_no_test="no whole case was found")
    # These two bugs show only in a later case. Leftover state needs earlier cases instead.
    step = 1 if reference and (case.loses_place or case.exits) else -1
    fewest, most = 0, cases.count - number if step == 1 else max(number - 1, 0)
    if not reference:
        is_exact = cases.prober.options.compare == "exact"
        if not case.answer or (is_exact and b"".join(answers.lines) != answers.text):
            return case._replace(why_no_test="the answer of the case is not certain")
        others, expected = _without_case(case, search, number)
        if not _two_are_right_alone(others, expected, search):
            return case._replace(why_no_test="the cases were not shown to be independent")
        fewest = 0 if _can_drop_earlier_cases(case, others, expected) else most

    def with_neighbours(count: int) -> tuple[bytes, bytes] | None:
        first, last = sorted((number, number + step * count))
        test = _test_of(case, search, reference, first, last)
        return test if test and not cases.prober.is_right(test[0], [test[1]]) else None

    needed = first_where(lambda count: bool(with_neighbours(count)), fewest, most, fewest)
    if needed is None:
        return case._replace(why_no_test="no part of the test with a known answer fails")
    return case._replace(test=with_neighbours(needed))


def _test_of(
    case: FailingCase, search: Search, reference: Prober | None, first: int, last: int
) -> tuple[bytes, bytes] | None:
    """Return the input and answer of cases first..last, or of the prefix if there is no count."""
    cases, guide, answers, _ = search
    if not case.number:
        text = b"".join(cases.lines[: case.last_line])
    else:
        start = guide.end_of(first - 1)
        end = case.last_line if last == case.number else guide.end_of(last)
        if not start or not end:
            return None
        text = guide.input_of(last - first + 1, cases.lines[start:end])
    if not reference:
        earlier = answers.lines[len(cases.printed(first - 1)) : len(cases.printed(last - 1))]
        return text, b"".join(answers.as_first_case(first, earlier + lines_of(case.answer or b"")))
    run = reference.run(text)
    # A reference that answers a prefix in full has read past its end, so the prefix is not valid.
    is_valid = run.ended_well and (case.number or len(run.lines) < len(answers.lines))
    return (text, run.output) if is_valid else None


def _without_case(case: FailingCase, search: Search, number: int) -> tuple[Cases, list[bytes]]:
    """Return the other cases and their answer."""
    cases, _, answers, _ = search
    lines = cases.lines[cases.head : cases.end_of(number - 1)] + cases.lines[case.last_line :]
    before = len(cases.printed(number - 1))
    later = answers.renumbered(answers.lines[before + len(lines_of(case.answer or b"")) :], -1)
    return Cases(cases.prober, cases.input_of(cases.count - 1, lines)), answers.lines[
        :before
    ] + later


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


def _can_drop_earlier_cases(case: FailingCase, others: Cases, expected: list[bytes]) -> bool:
    """If the lines build on each other and the program ignores that, the first few lines may be
    right by chance, but hardly all the others. So all the other cases must be right, unless the
    failing case is right alone, which shows that its answer needs no earlier line.
    """
    if others.count < _OTHER_CASES or not (end := others.end_of(_OTHER_CASES)):
        return False
    text, answer = b"".join(others.lines), expected
    if case.fails_alone is False:
        text = others.input_of(_OTHER_CASES, others.lines[others.head : end])
        answer = expected[: len(others.printed(_OTHER_CASES))]
    return others.prober.is_right(text, answer) and others.repeats(_OTHER_CASES, end)

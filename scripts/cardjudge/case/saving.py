"""Making a test for --add from a failing case. Its answer is right, and the program fails it."""

from cardjudge.base.model import FailingCase
from cardjudge.case.cases import Cases
from cardjudge.case.number import Search
from cardjudge.case.probes import Prober, first_where

NewTest = tuple[bytes, bytes]  # An input and its answer.


def with_new_test(case: FailingCase, search: Search, reference: Prober | None) -> FailingCase:
    """Return the case with `test` set, or else with `why_no_test`."""
    cases, _, answers, _ = search
    if not case.is_whole or not (case.number or reference):
        return case._replace(why_no_test="no whole case was found")
    if reference:
        test = _fewest_cases(case, search, reference)
    elif case.answer and not (cases.prober.options.compare == "exact" and answers.has_blank_lines):
        test = _cases_up_to(case, search)
    else:
        return case._replace(why_no_test="the answer of the case is not certain")
    if not test or not _fails(search, test):
        return case._replace(why_no_test="no part of the test with a known answer fails")
    if test[0].split() == b"".join(cases.lines).split():
        advice = "" if reference else "; with a brute.* beside the source, a case is saved alone"
        return case._replace(why_no_test=f"the new test would be the whole test again{advice}")
    return case._replace(test=test)


def _fails(search: Search, test: NewTest) -> bool:
    return search.cases.prober.run(*test).result.verdict not in ("AC", "JE")


def _cases_up_to(case: FailingCase, search: Search) -> NewTest:
    """Return the failing case and all the cases before it, with the start of the test's answer.

    A later case is never saved alone, since its answer may depend on the earlier cases. If the task
    is to number repeated names, the second "ann" has the answer "ann1", but alone it has "ann".
    """
    assert case.number
    assert case.answer
    cases, _, answers, _ = search
    text = cases.input_of(case.number, cases.lines[cases.head : case.last_line])
    earlier = answers.lines[: len(cases.printed(case.number - 1))]
    return text, b"".join(earlier) + case.answer


def _fewest_cases(case: FailingCase, search: Search, reference: Prober) -> NewTest | None:
    """Return the case with as few neighbours as it needs to fail, and the reference's answer.

    State left over from case 736 needs cases 736 and 737. An exit or a lost place in case 737 shows
    only later, so that needs cases 737 and 738. If the cases build on each other, the test starts
    at case 1, since a reference may well answer "remove 3" with no "add 3" before it.
    """
    number, needs_later = case.number or 0, case.loses_place or case.exits
    if needs_later and search.guide is search.cases:  # The program cannot show the later cases.
        search = search._replace(guide=Cases(reference, b"".join(search.cases.lines)))
        if not search.guide.first(1).ended_well:
            return None
    is_separate = number and search.guide.can_move(number, case.last_line, reference)

    def failing_test(neighbours: int) -> NewTest | None:
        first, last = sorted((number, number + neighbours if needs_later else number - neighbours))
        text = _input_of(case, search, first if is_separate else 1, last)
        test = _answered(text, case, search, reference) if text else None
        return test if test and _fails(search, test) else None

    most = search.cases.count - number if needs_later else number - 1 if is_separate else 0
    needed = first_where(lambda neighbours: bool(failing_test(neighbours)), 0, most, guess=0)
    return None if needed is None else failing_test(needed)


def _input_of(case: FailingCase, search: Search, first: int, last: int) -> bytes | None:
    """Return an input of the cases first..last, or the failing prefix if there is no count."""
    cases, guide, _, _ = search
    if not case.number:
        return b"".join(cases.lines[: case.last_line])
    start = guide.end_of(first - 1)
    end = case.last_line if last == case.number else guide.end_of(last)
    return guide.input_of(last - first + 1, cases.lines[start:end]) if start and end else None


def _answered(text: bytes, case: FailingCase, search: Search, reference: Prober) -> NewTest | None:
    """Return the input with the reference's output, or None if that may not be a valid test."""
    run = reference.run(text)
    # A reference that answers a prefix in full has read past its end.
    if not run.ended_well or not (case.number or len(run.lines) < len(search.answers.lines)):
        return None
    # A checker may want its answer file in another form than an output.
    if search.answers.has_checker and not reference.is_right(text, [run.output]):
        return None
    return text, run.output

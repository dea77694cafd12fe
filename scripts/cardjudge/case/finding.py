"""Finding the case that fails, in a test whose first line counts its cases.

The program is run again on modified inputs. Say that a test has 1000 cases of two lines each:

1. Lower the count. With 736 the output is right and with 737 it is wrong, so case 737 fails.
2. Check that the program keeps its place in the input: 1000 cases take exactly all the lines.
3. Truncate the input. 736 cases need 1473 lines and 737 need 1475, so the case is lines 1474-1475.
4. Pair the case with its answer. The answer has 1000 lines, so the case's answer is line 737.
5. Run the case alone, to see whether the failure depends on earlier cases.

Step 1 is in number.py, and steps 2 to 4 are in lines.py. If a step has no clear result,
no case is named.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import FailingCase, Program, Result
from cardjudge.base.options import Options
from cardjudge.case.answers import Answers
from cardjudge.case.cases import Cases
from cardjudge.case.lines import Finding, failing_prefix, lines_of_case
from cardjudge.case.number import Search, failing_number
from cardjudge.case.probes import OutOfTimeError, Prober, lines_of
from cardjudge.case.saving import with_new_test

MOST_BYTES = 16 << 20
_FEWEST_RUNS, _MOST_RUNS = 12, 40  # Of a usual search.


class FailedTest(NamedTuple):
    program: Program
    options: Options
    result: Result
    input: bytes
    answer: bytes


def find_case(
    test: FailedTest, seconds: float, reference: Callable[[], Program | None], *, add: bool = False
) -> Finding:
    """Call `reference` only if needed. With `add`, also make a test. Raises OutOfTimeError."""
    options, result, is_timeout = test.options, test.result, test.result.verdict == "TLE"
    is_blocked = is_timeout and result.cpu_seconds < options.time_limit / 2
    if options.has_jury or is_blocked or test.input.count(b"\n") < 2:
        return None
    if not is_timeout and _FEWEST_RUNS * result.cpu_seconds > seconds:
        raise OutOfTimeError
    with tempfile.TemporaryDirectory() as folder:
        prober = Prober(test.program, options, Path(folder), seconds)
        cases = Cases(prober, test.input)
        if is_timeout and not (cases.count and cases.first(0).ended_well):
            return None
        prober.expect_at_most((cases.first(0).result if is_timeout else result).cpu_seconds)
        whole = prober.run(b"".join(cases.lines), test.answer)
        if not whole.fails_like(result):
            return None
        helper = reference() if cases.count or add else None
        guide = _guide(helper, test, Path(folder), seconds) if helper and cases.count else None
        search = Search(cases, guide or cases, Answers(test.answer, cases.count), whole)
        number = failing_number(search)
        found = lines_of_case(search, number) if number else failing_prefix(search)
        if isinstance(found, FailingCase) and found.number and not found.loses_place:
            found = _after_running_alone(search, found.number, found)
        if not add or not isinstance(found, FailingCase):
            return found
        answerer = helper and Prober(helper, options.for_reference(), Path(folder), seconds)
        try:
            return with_new_test(found, search, answerer)
        except OutOfTimeError:
            return found._replace(why_no_test="checking the new test takes more than --case-time")


def _guide(reference: Program, test: FailedTest, folder: Path, seconds: float) -> Cases | None:
    """Return the reference's cases, or None if it is slow, disagrees or refuses a lower count."""
    memory = test.options.for_helper().memory_limit
    options = test.options._replace(time_limit=seconds / _MOST_RUNS, memory_limit=memory)
    prober = Prober(reference, options, folder, seconds)
    guide = Cases(prober, test.input)
    is_usable = prober.is_right(b"".join(guide.lines), [test.answer]) and guide.first(1).ended_well
    return guide if is_usable else None


def _after_running_alone(search: Search, number: int, case: FailingCase) -> FailingCase | None:
    """Return the case with `fails_alone` set, or None if the result alone puts it in doubt."""
    cases, guide, answers, whole = search
    lines = cases.lines[guide.end_of(number - 1) : case.last_line if case.is_whole else None]
    text, prober = guide.input_of(1, lines), cases.prober
    answer = case.answer and b"".join(answers.as_first_case(number, lines_of(case.answer)))
    if whole.result.verdict == "TLE":  # Only the full time limit tells a loop from slow progress.
        alone = prober.run_with_limit(prober.options.time_limit, text)
        return case._replace(fails_alone=True) if alone.result.verdict == "TLE" else None
    alone = prober.run(text, answer)
    is_same = alone.fails_like(whole.result)
    if whole.ended_well:
        is_same = alone.lines == answers.as_first_case(number, cases.output_of(number))
    if case.exits:
        fails = alone.result.verdict != "AC" if answer else None
        return case._replace(fails_alone=fails) if is_same else None
    is_right = alone.result.verdict == "AC" or (
        alone.result.verdict == "NA" and not whole.ended_well
    )
    if (is_right or is_same) and not _builds_on_earlier(search, number - 1, has_state=is_right):
        return case._replace(fails_alone=not is_right, reads_all_at_once=not cases.reads_as_it_goes)
    return None


def _builds_on_earlier(search: Search, number: int, *, has_state: bool) -> bool:
    """Return whether this case, which is right, seems to be a step such as in a running total."""
    cases, guide, answers, _ = search
    if number == 0 or guide is not cases:  # The reference has shown that the cases are separate.
        return False
    if not has_state:
        return not cases.repeats(number, cases.end_of(number) or 0)
    # Leftover state would spoil repeated cases too, so the case is run alone instead.
    text, output = cases.alone(number), answers.as_first_case(number, cases.output_of(number))
    return text is not None and cases.prober.run(text).lines != output

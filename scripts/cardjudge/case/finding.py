"""Finding the case that fails, in a test whose first line counts its cases.

The program is run again on modified inputs. Say that a test has 1000 cases of two lines each:

1. Lower the count. With 736 the output is right and with 737 it is wrong, so case 737 fails.
2. Check that the program keeps its place in the input: 1000 cases take exactly all the lines.
3. Truncate the input. 736 cases need 1473 lines and 737 need 1475, so the case is lines 1474-1475.
4. Pair the case with its answer. The answer has 1000 lines, so the case's answer is line 737.
5. Run the case alone, to see whether the failure depends on earlier cases.

Step 1 is in number.py, steps 2 to 4 are in lines.py, and step 5 is in alone.py. With a checker, its
verdict takes the place of the comparison. If a step has no clear result, no case is named.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import FailingCase, Program, Result
from cardjudge.base.options import Options
from cardjudge.case.alone import after_running_alone
from cardjudge.case.answers import Answers
from cardjudge.case.cases import Cases
from cardjudge.case.lines import Finding, failing_prefix, lines_of_case
from cardjudge.case.number import Search, failing_number
from cardjudge.case.probes import OutOfTimeError, Prober
from cardjudge.case.saving import with_new_test

MOST_BYTES = 16 << 20
_FEWEST_RUNS, _MOST_RUNS = 12, 40  # How many times a search usually runs the program.


class FailedTest(NamedTuple):
    program: Program
    options: Options
    result: Result
    input: bytes
    answer: bytes


def find_case(
    test: FailedTest, seconds: float, reference: Callable[[], Program | None], *, add: bool = False
) -> Finding:
    """Return the failing case, or that the program loses its place, or None.

    `reference` is called only if a reference would help, since it may have to be compiled. With
    `add`, the case also gets a test to save. Raises OutOfTimeError after `seconds` of CPU time.
    """
    options, result, is_timeout = test.options, test.result, test.result.verdict == "TLE"
    if not _is_worth_a_search(test):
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
        # With a checker, the reference's lines of output need not match those of the answer.
        can_guide = cases.count and not options.checker
        helper = reference() if can_guide or add else None
        guide = _guide(helper, test, Path(folder), seconds) if helper and can_guide else None
        answers = Answers(test.answer, cases.count, has_checker=bool(options.checker))
        search = Search(cases, guide or cases, answers, whole)
        number = failing_number(search)
        if number and guide and not guide.can_move(number, guide.end_of(number) or 0, guide.prober):
            search = search._replace(guide=cases)  # A guide serves only for separate cases.
        found = lines_of_case(search, number) if number else failing_prefix(search)
        if isinstance(found, FailingCase) and found.number and not found.loses_place:
            found = after_running_alone(search, found.number, found)
        if not add or not isinstance(found, FailingCase):
            return found
        answerer = helper and Prober(helper, options.with_helper_limits(), Path(folder), seconds)
        try:
            return with_new_test(found, search, answerer)
        except OutOfTimeError:
            return found._replace(why_no_test="checking the new test takes more than --case-time")


def _is_worth_a_search(test: FailedTest) -> bool:
    result = test.result
    only_waited = result.verdict == "TLE" and result.cpu_seconds < test.options.time_limit / 2
    # Such as a `void main()` that ends with a stray exit code. That is the fault of no case.
    only_exit_code_is_wrong = result.output_was_right and result.signal is None
    has_cases = test.input.count(b"\n") >= 2 and not test.options.interactor
    return has_cases and not only_waited and not only_exit_code_is_wrong


def _guide(reference: Program, test: FailedTest, folder: Path, seconds: float) -> Cases | None:
    """Return the input as the reference reads it, to show where each case ends.

    Return None if the reference is too slow to run 40 times, fails the test, or refuses an input
    with a lower count.
    """
    options = test.options.with_helper_limits()._replace(time_limit=seconds / _MOST_RUNS)
    prober = Prober(reference, options, folder, seconds)
    guide = Cases(prober, test.input)
    is_usable = prober.is_right(b"".join(guide.lines), [test.answer]) and guide.first(1).ended_well
    return guide if is_usable else None

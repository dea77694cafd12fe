"""Running the failing case alone, as an input with a count of 1."""

from cardjudge.base.model import FailingCase
from cardjudge.case.number import REJECTED, Search
from cardjudge.case.probes import first_where, lines_of


def after_running_alone(search: Search, number: int, case: FailingCase) -> FailingCase | None:
    """Return the case with `fails_alone` set, and with the standard error of that run.

    Alone, the case must either fail in the same way, or be right. If it gives some third output,
    its lines were probably not found rightly, and the result is None.
    """
    cases, guide, answers, whole = search
    lines = cases.lines[guide.end_of(number - 1) : case.last_line if case.is_whole else None]
    text, prober = guide.input_of(1, lines), cases.prober
    if whole.result.verdict == "TLE":  # Only the full time limit tells a loop from slow progress.
        result = prober.run_with_limit(prober.options.time_limit, text).result
        case = case._replace(fails_alone=True, stderr_excerpt=result.stderr_excerpt)
        return case if result.verdict == "TLE" else None
    answer = _answer_alone(search, number, case)
    alone = prober.run(text, answer)
    verdict, is_same = alone.result.verdict, alone.fails_like(whole.result)
    if whole.ended_well:
        is_same = alone.lines == answers.as_first_case(number, cases.output_of(number))
    if is_same or whole.ended_well:  # Otherwise keep the message of the crash.
        case = case._replace(stderr_excerpt=alone.result.stderr_excerpt)
    if case.exits:
        fails = None if case.answer is None or verdict == "JE" else verdict != "AC"
        return case._replace(fails_alone=fails) if is_same else None
    is_right = verdict == "AC" or (verdict == "NA" and not whole.ended_well)
    if answers.has_checker and whole.ended_well and verdict not in ("AC", *REJECTED):
        return None
    # If the same output is right here, the fault is an extra line from the case before.
    if is_right == is_same or _builds_on_earlier(search, number - 1, has_state=is_right):
        return None
    return case._replace(fails_alone=not is_right, reads_all_at_once=not cases.reads_as_it_goes)


def _answer_alone(search: Search, number: int, case: FailingCase) -> bytes | None:
    """Return an answer file for the case alone, or None if there is no certain one.

    A checker does not need to know where the answer of the case ends, only where it starts. If it
    needs 50 lines of the answer to accept the earlier cases, it gets the lines from 51 on.
    """
    cases, _, answers, whole = search
    if case.answer:
        return b"".join(answers.as_first_case(number, lines_of(case.answer)))
    if not answers.has_checker or not whole.ended_well:
        return None
    lines = lines_of(answers.text)

    def suffices(size: int) -> bool:
        return cases.first(number - 1, b"".join(lines[:size])).result.verdict == "AC"

    start = first_where(suffices, 0, len(lines), guess=len(cases.printed(number - 1)))
    return None if start is None else b"".join(answers.as_first_case(number, lines[start:]))


def _builds_on_earlier(search: Search, number: int, *, has_state: bool) -> bool:
    """Return whether case `number`, the last that is right, depends on the cases before it.

    For example, the lines 3, 4, 5 with the running totals 3, 7, 12 are not separate cases.
    `has_state` is true if the program seems to keep state between cases by mistake.
    """
    cases, guide, answers, _ = search
    if number == 0 or guide is not cases:  # The reference has shown that the cases are separate.
        return False
    if not has_state:
        return not cases.repeats(number, cases.end_of(number) or 0)
    # Leftover state would spoil repeated cases too, so the case is run alone instead.
    text, output = cases.alone(number), answers.as_first_case(number, cases.output_of(number))
    return text is not None and cases.prober.run(text).lines != output

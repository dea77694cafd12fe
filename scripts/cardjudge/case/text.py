"""The failing case as text for a person: a heading, and then indented lines."""

from collections.abc import Iterator
from itertools import zip_longest

from cardjudge.base.model import FailingCase, Result
from cardjudge.case.lines import SHORT_PREFIX, LostPlace
from cardjudge.case.probes import lines_of
from cardjudge.judging.terminal import indented, quoted

_SHOWN_WHOLE = 4  # Lines of an answer or an output, so that the explanation fits on a screen.
_UNREAD_INPUT = "Look for a return or continue that leaves part of a case unread"


def case_text(found: FailingCase | LostPlace, result: Result, *, verbose: bool) -> str:
    """`result` is that of the whole test."""
    if isinstance(found, LostPlace):
        return _lost_place_text(found, result)
    # The judge's description of a difference only repeats a case that is shown with its answer.
    is_repeated = result.answer_line and found.answer is not None
    parts = [
        f"{_heading(found)}\n",
        indented(["" if is_repeated else result.cause, *result.notes, *result.advice]),
        *(f"{excerpt}\n" for excerpt in _excerpts(found, result, verbose=verbose)),
        found.stderr_excerpt,
        indented(_remarks(found, result)),
    ]
    return "".join(parts).rstrip("\n")


def _excerpts(case: FailingCase, result: Result, *, verbose: bool) -> Iterator[str]:
    answer, output = case.answer or b"", case.output
    if case.earlier_input:
        yield quoted(
            "input", case.earlier_input + case.input, 1, most=SHORT_PREFIX, verbose=verbose
        )
        answer, output = b"...\n" + answer, b"...\n" + output  # They belong to the last lines.
    else:
        yield quoted("input", case.input, case.first_line, verbose=verbose)
    if not verbose:
        answer, output = _at_difference(answer, output), _at_difference(output, answer)
    if case.answer is not None:
        yield quoted("answer", answer, verbose=verbose)
    if case.output or result.verdict == "WA":
        yield quoted("output", output, verbose=verbose)


def _at_difference(text: bytes, other: bytes) -> bytes:
    """Return a long text cut to two lines, starting where it first differs from `other`."""
    lines, others = lines_of(text), lines_of(other)
    if max(len(lines), len(others)) <= _SHOWN_WHOLE:
        return text
    pairs = enumerate(zip_longest(lines, others, fillvalue=b""))
    start = next((at for at, (a, b) in pairs if a.split() != b.split()), 0) if other else 0
    before, after = [b"...\n"] * (start > 0), [b"...\n"] * (start + 2 < len(lines))
    return b"".join(before + lines[start : start + 2] + after)


def _lost_place_text(lost: LostPlace, result: Result) -> str:
    where = f"in case {lost.number} or earlier" if lost.number > 1 else "in case 1"
    if lost.unread is None:
        seen = "reads past the end of the input"
    elif lost.unread == 0:
        seen = "stops with part of the last line unread"
    else:
        seen = f"stops with {lost.unread} line{'s' * (lost.unread > 1)} unread"
    remarks = [
        *([] if result.answer_line else [result.cause]),
        *result.notes,
        f"So it loses its place in the input, probably {where}.",
        f"{_UNREAD_INPUT}.",
    ]
    excerpts = result.excerpts + result.stderr_excerpt
    return f"the program {seen}\n{indented(remarks)}{excerpts}".rstrip("\n")


def _heading(case: FailingCase) -> str:
    if case.number:
        return f"case {case.number} of {case.total}"
    return f"the first {case.last_line} lines of the input fail already"


def _remarks(case: FailingCase, result: Result) -> list[str]:
    if case.loses_place:
        return [
            "After this case, the program and the reference stop at different places.",
            f"{_UNREAD_INPUT}.",
        ]
    if not case.number:
        doubt = "The last lines may be only part of a case, or left unread by the case before."
        return [] if case.is_whole else [doubt]
    remarks = [] if case.is_whole else ["The case may have more lines than these."]
    if case.exits:
        return [*remarks, "The program prints nothing after this. Look for an exit or a return."]
    if not case.fails_alone:
        alone = "does not fail" if case.answer is None else "is right"
        advice = "Look for state left over from an earlier case, or try --debug."
        remarks += [f"It {alone} when run alone.", advice]
        if case.reads_all_at_once:
            remarks.append("Also check that every earlier case takes all of its input.")
        return remarks
    if result.verdict == "WA":
        return [*remarks, "It gives the same output when run alone."]
    fails = "exceeds the time limit" if result.verdict == "TLE" else "fails"
    return [*remarks, f"It {fails} when run alone too."]

"""The failing case as text for a person."""

from cardjudge.base.model import FailingCase
from cardjudge.judging.terminal import quoted


def case_text(case: FailingCase, *, verbose: bool) -> str:
    if case.number:
        lines = [f"case {case.number} of {case.total}"]
    else:
        lines = [f"the first {case.last_line} lines of the input fail already"]
    lines.append(quoted("input", case.input, case.first_line, verbose=verbose))
    if case.answer is not None:
        lines.append(quoted("answer", case.answer, verbose=verbose))
    lines.append(quoted("output", case.output, verbose=verbose))
    if case.number and not case.test:
        lines.append("    These are the lines that the program read; the case may have others.")
    if case.fails_alone:
        lines.append("    It fails alone too.")
    elif case.number:
        alone = "does not crash" if case.answer is None else "is right"
        lines.append(f"    It {alone} alone, so the program keeps something from an earlier case.")
    return "\n".join(lines)

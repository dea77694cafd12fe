"""Results as text for a person."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from cardjudge.base.console import coloured, pass_on, printable, takes_colour
from cardjudge.base.errors import COLOUR_CODE
from cardjudge.base.model import FailingCase, Program, Run

COMPILER_LINES = 30
COLUMNS = ("solution", "verdict", "passed", "tests", "cpu_seconds", "memory_mib", "first_failure")


def _compiler_line(line: str, *, with_colours: bool) -> str:
    if not with_colours:
        return printable(COLOUR_CODE.sub("", line))
    pieces = COLOUR_CODE.split(line)
    return "".join(each if COLOUR_CODE.fullmatch(each) else printable(each) for each in pieces)


def compiler_text(messages: str, stream: TextIO) -> str:
    """Its first lines, in its own colours if the stream takes them, with other controls escaped."""
    lines, with_colours = messages.expandtabs().splitlines(), takes_colour(stream)
    kept = [_compiler_line(line, with_colours=with_colours) for line in lines[:COMPILER_LINES]]
    if len(lines) > COMPILER_LINES:
        end_of_colour = "\033[0m" if with_colours else ""
        kept.append(f"{end_of_colour}... and {len(lines) - COMPILER_LINES} more lines")
    return "\n".join(f"    {line}" for line in kept)


def show_warnings(program: Program) -> None:
    if program.debug and program.warnings:
        pass_on(compiler_text(program.warnings.replace(f"{Path.cwd()}/", ""), sys.stderr))


def show_compile_error(run: Run) -> None:
    """Nothing for a run that has results, which the judge shows itself."""
    if run.compile_error:
        print(f"{coloured('CE', good=False)}  {printable(run.name)}")
        print(compiler_text(str(run.compile_error), sys.stdout))


def quoted(title: str, text: bytes, first_number: int = 0, *, verbose: bool = False) -> str:
    """Lines as the judge quotes them, without the middle of a long text."""
    most, width = (100, 2000) if verbose else (10, 160)
    lines = text.decode(errors="surrogateescape").removesuffix("\n").split("\n")
    rows = []
    for index, line in enumerate(lines):
        if len(lines) <= most or not most - 4 <= index < len(lines) - 3:
            number = f"{first_number + index} | " if first_number else ""
            visible = printable(line.removesuffix("\r")[:width])
            rows.append(number + visible + ("..." if len(line) > width else ""))
        elif index == most - 4:
            rows.append("...")
    return f"    {title + ':':8}" + "\n            ".join(rows if text else ["(nothing)"])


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


def overview(run: Run, time_limit: float) -> str:
    """One line, and one more for each failure."""
    if run.compile_error:
        return f"{coloured('CE', good=False)}  {printable(run.compile_error.first_error())}"
    judged, failures = len(run.results), run.failures
    passed = coloured(f"{judged - len(failures):3} of {judged} AC", good=not failures)
    slowest = max(result.cpu_seconds for result in run.results.values())
    lines = [f"{passed}  slowest {slowest:.3f} s" if 2 * slowest >= time_limit else passed]
    for result in failures:
        verdict = coloured(f"{result.verdict:3}", good=False)
        lines.append(f"  {verdict} {printable(result.short_name)}: {result.message}")
    return "\n".join(lines)


def mismatch_mark(run: Run) -> str:
    """Starts the line of a program that has expectations."""
    return coloured("FAILED", good=False) if run.mismatch else coloured("ok    ", good=True)


def summary_row(run: Run) -> list[str]:
    """One cell for each of COLUMNS."""
    results = run.results.values()
    return [
        run.name,
        run.verdict,
        str(len(results) - len(run.failures)),
        str(run.total),
        f"{max((result.cpu_seconds for result in results), default=0):.3f}",
        f"{max((result.memory_kib for result in results), default=0) / 1024:.1f}",
        run.failures[0].name if run.failures else "",
    ]


def first_failure(run: Run) -> str:
    return run.failures[0].short_name if run.failures else ""


def table_text(runs: Sequence[Run]) -> str:
    cells = ([*summary_row(run)[:-1], first_failure(run)] for run in runs)
    rows = [list(map(printable, row)) for row in (COLUMNS, *cells)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

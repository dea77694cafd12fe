"""Formatting and printing results for the terminal."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardjudge.base.console import coloured, pass_on, printable, terminal_columns
from cardjudge.base.model import Program, Run
from cardjudge.judging.compiler_messages import error_text, warnings_text

_QUOTE_INDENT = " " * 12
COLUMNS = ("solution", "verdict", "passed", "tests", "cpu_seconds", "memory_mib", "first_failure")


def show_warnings(program: Program) -> None:
    if program.debug and program.warnings:
        pass_on(warnings_text(program.warnings.replace(f"{Path.cwd()}/", ""), sys.stderr))


def show_compile_error(run: Run, *, verbose: bool) -> None:
    """Print the run's compile error, if it has one. The judge prints the other verdicts itself."""
    if run.compile_error:
        print(f"{coloured('CE', good=False)}  {printable(run.name)}")
        print(error_text(run.compile_error, sys.stdout, verbose=verbose))


def quoted(
    title: str, text: bytes, first_number: int = 0, *, most: int = 10, verbose: bool = False
) -> str:
    """Format text under a title, as the judge quotes an input.

    A text of more than `most` lines loses its middle, and a line that would wrap is cut. If
    `first_number` is not 0, the lines are numbered from there.
    """
    width = max(terminal_columns(sys.stdout) or 172, 60) - len(_QUOTE_INDENT)
    if verbose:
        most, width = 100, 2000
    lines = text.decode(errors="surrogateescape").removesuffix("\n").split("\n")
    rows = []
    for index, line in enumerate(lines):
        if len(lines) <= most or not most - 4 <= index < len(lines) - 3:
            number = f"{first_number + index} | " if first_number else ""
            row = number + printable(line.removesuffix("\r")[: width + 1])
            rows.append(row if len(row) <= width else f"{row[: width - 3]}...")
        elif index == most - 4:
            rows.append("...")
    return under_title(title, rows if text else [])


def under_title(title: str, rows: Sequence[str]) -> str:
    """Lay out rows that are already printable, as the judge lays out its excerpts."""
    return f"    {title + ':':8}" + f"\n{_QUOTE_INDENT}".join(rows or ["(nothing)"])


def indented(remarks: Iterable[str]) -> str:
    """Format remarks as lines under a heading. Empty remarks are left out."""
    return "".join(f"    {remark}\n" for remark in remarks if remark)


def tally_text(run: Run) -> str:
    """Return a short summary of the run, such as "19 of 22 AC" or "CE"."""
    if run.compile_error:
        return coloured(f"{'CE':11}", good=False)
    passed = len(run.results) - len(run.failures)
    return coloured(f"{passed:2} of {len(run.results):2} AC", good=not run.failures)


def mismatch_mark(run: Run) -> str:
    """Return "ok" if the run met its expectations and else "FAILED", padded to the same width."""
    return coloured("FAILED", good=False) if run.mismatch else coloured("ok    ", good=True)


def summary_row(run: Run) -> list[str]:
    """Return the run's row of the summary table, with one cell for each of COLUMNS."""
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
    """Return the short name of the first failed test, or "" if no test failed."""
    return run.failures[0].short_name if run.failures else ""


def table_text(runs: Sequence[Run]) -> str:
    cells = ([*summary_row(run)[:-1], first_failure(run)] for run in runs)
    rows = [list(map(printable, row)) for row in (COLUMNS, *cells)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

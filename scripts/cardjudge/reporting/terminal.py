"""Results as text for a person."""

import sys
from typing import TYPE_CHECKING, TextIO

from cardjudge.cli import COLOUR_CODE, coloured, printable, takes_colour
from cardjudge.judging import Suite, TestResult

if TYPE_CHECKING:
    from cardjudge.compiling.compiler import CompileError

_COMPILER_LINES = 30


def compiler_text(messages: str, stream: TextIO) -> str:
    """Its first lines, in its own colours if the stream takes them, with other controls escaped."""
    lines = messages.expandtabs().splitlines()
    kept = []
    for line in lines[:_COMPILER_LINES]:
        pieces = enumerate(COLOUR_CODE.split(line))
        kept.append(
            "".join(p * takes_colour(stream) if index % 2 else printable(p) for index, p in pieces)
        )
    if len(lines) > _COMPILER_LINES:
        kept.append(
            "\033[0m" * takes_colour(stream) + f"... and {len(lines) - _COMPILER_LINES} more lines"
        )
    return "\n".join(f"    {line}" for line in kept)


def compile_failure(name: str, error: "CompileError", *, show: bool) -> Suite:
    if show:
        print(
            f"{coloured('CE', good=False)}  "
            f"{printable(name)}\n{compiler_text(str(error), sys.stdout)}"
        )
    lines = error.lines()[:_COMPILER_LINES]
    first = [error.first_error()] * (lines[0] != error.first_error())
    return Suite(name, [TestResult("compile", "CE", message="\n".join(first + lines))])


def overview(results: list[TestResult]) -> str:
    """One line, and one more for each failure."""
    failures = [result for result in results if result.verdict != "AC"]
    passed = coloured(f"{len(results) - len(failures):3} of {len(results)} AC", good=not failures)
    lines = [f"{passed}  slowest {max(result.cpu_seconds for result in results):.3f} s"]
    for result in failures:
        verdict = coloured(f"{result.verdict:3}", good=False)
        lines.append(f"  {verdict} {printable(result.name)}: {result.message}")
    return "\n".join(lines)


def summary_rows(suites: list[Suite]) -> list[list[str]]:
    rows = [
        ["solution", "verdict", "passed", "tests", "cpu_seconds", "memory_mib", "first_failure"]
    ]
    for suite in suites:
        failure = suite.first_failure
        row = [
            suite.name,
            suite.verdict,
            str(sum(result.verdict == "AC" for result in suite.results)),
            str(suite.total or len(suite.results)),
            f"{max(result.cpu_seconds for result in suite.results):.3f}",
            f"{max(result.memory_kib for result in suite.results) / 1024:.1f}",
            failure.name if failure and suite.has_run else "",
        ]
        rows.append(row)
    return rows


def table_text(suites: list[Suite]) -> str:
    rows = [list(map(printable, row)) for row in summary_rows(suites)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

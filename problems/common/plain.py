"""The frame of every reference.py: it reads the strict form strictly and refuses all else."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Optional

Solver = Callable[[Iterator[str]], Iterable[object]]


class InvalidInputError(Exception):
    """The input is not in the problem's strict form."""


def require(condition: object, expected: str) -> None:
    if not condition:
        raise InvalidInputError(f"expected {expected}")


def number(word: str, lowest: int, highest: int) -> int:
    require(
        re.fullmatch(r"0|-?[1-9][0-9]{0,30}", word) and lowest <= int(word) <= highest,
        f"a whole number from {lowest} to {highest}, not {word[:40]!r}",
    )
    return int(word)


class PlainLines(Iterator[str]):
    """The lines of standard input, counted so that an error can name its place."""

    def __init__(self) -> None:
        self.count = 0

    def __next__(self) -> str:
        line = next(sys.stdin.buffer).removesuffix(b"\n")
        self.count += 1
        require(re.fullmatch(rb"[!-~]+( [!-~]+)*", line), "ASCII words, single spaces and LF")
        return line.decode()


def at_most(most: int, lines: Iterator[str]) -> Iterator[str]:
    """The lines, of which a valid input has from 1 to `most`."""
    count = 0
    for count, line in enumerate(lines, 1):
        require(count <= most, f"at most {most} lines")
        yield line
    require(count > 0, "at least one line")


def main(solve: Solver, check: Optional[Solver] = None) -> None:
    """Print the answers, or exit 2 on invalid input.

    With --validate, print nothing and exit 42 or 43, as an ICPC input validator does. `check` then
    reads the input instead of `solve`: it can enforce the statement's bounds, and skip slow work.
    """
    validating = "--validate" in sys.argv[1:]
    lines = PlainLines()
    try:
        if validating:
            list((check or solve)(lines))
            sys.exit(42)
        for answer in solve(lines):
            print(answer)
    except InvalidInputError as error:
        print(f"reference: line {lines.count}: {error}", file=sys.stderr)
        sys.exit(43 if validating else 2)


def main_of_wrong_solution(solve: Solver) -> None:
    """Print the answers, and just stop where the mistake makes valid input look invalid."""
    with suppress(InvalidInputError):
        for answer in solve(PlainLines()):
            print(answer)

"""Explains one failed test: the cause, the input, and the place where the output goes wrong."""

from functools import cache
from pathlib import Path

from cardjudge.base.console import printable
from cardjudge.base.model import Result, Test
from cardjudge.judging.terminal import indented, under_title

_SHORT_INPUT = 2000  # An input of up to this many characters is shown whole.
_LINES_OF_LONG_INPUT = 3
_LINES_OF_OUTPUT = 20
_WIDEST_LINE = 160


@cache
def _start_of(file: Path, characters: int) -> str:
    with file.open(encoding="utf-8", errors="surrogateescape") as stream:
        return stream.read(characters)


def _lines_of(text: str) -> list[str]:
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []


def _first_lines(text: str, count: int) -> list[str]:
    lines = _lines_of(text)[:count]
    return [f"{line[:_WIDEST_LINE]}..." if len(line) > _WIDEST_LINE else line for line in lines]


def _quoted(label: str, lines: list[str]) -> str:
    return under_title(label, list(map(printable, lines))) + "\n"


def _input_excerpt(test: Test) -> str:
    """The judge's own excerpt is cut for a terminal, and names a path that is not for students."""
    text = _start_of(test.input, _SHORT_INPUT + 1)
    if len(text) <= _SHORT_INPUT:
        return _quoted("input", _lines_of(text))
    start = _first_lines(text, _LINES_OF_LONG_INPUT)
    return _quoted("input", [*start, "(too long to show in full)"])


def _start_excerpt(label: str, text: str) -> str:
    rest = ["..."] if len(_lines_of(text)) > _LINES_OF_OUTPUT else []
    return _quoted(label, [*_first_lines(text, _LINES_OF_OUTPUT), *rest])


def answer_and_output(result: Result, answer: Path) -> str:
    """The start of each, for a failure in which the judge found no place where they differ."""
    answer_start = _start_of(answer, _LINES_OF_OUTPUT * _WIDEST_LINE * 2)
    return _start_excerpt("answer", answer_start) + _start_excerpt("output", result.output_start)


def evidence_of(result: Result, test: Test) -> list[str]:
    """Blocks of indented lines. The input has its own block, which all students share."""
    return [
        indented([result.cause, *result.notes, *result.advice]),
        _input_excerpt(test),
        result.output_excerpt + result.unfinished_excerpt + result.stderr_excerpt,
    ]

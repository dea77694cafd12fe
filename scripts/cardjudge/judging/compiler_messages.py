"""Formatting a compiler's errors and warnings for the terminal and for reports."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TextIO

from cardjudge.base.console import printable, supports_colour
from cardjudge.base.diagnostics import ERROR, PLACE, first_error, own_cause
from cardjudge.base.errors import COLOUR_CODE, CompileError

_INDENT = "    "
_MOST_LINES = 30  # Of warnings, and of an error in a report.
# A screen of 24 rows also holds the command, the line with CE, a note or two and the next prompt.
_MOST_ROWS = 19
_MOST_ROWS_OF_A_LINE = 4
# Lines without a place that start a new message. They are not quoted source.
_HEADING = re.compile(r"In file included from |warning: |\S+: (?:In|At) ")


def _escaped_lines(messages: str, stream: TextIO) -> list[str]:
    """Split the messages, and escape their control characters. Colours stay if `stream` has any."""
    if not supports_colour(stream):
        messages = COLOUR_CODE.sub("", messages)
    return [
        "".join(
            piece if COLOUR_CODE.fullmatch(piece) else printable(piece)
            for piece in COLOUR_CODE.split(line)
        )
        for line in messages.expandtabs().splitlines()
    ]


def _joined(lines: Sequence[str]) -> str:
    """Indent the lines, and end any colour, since the line that would end it may be left out."""
    return "\n".join(_INDENT + line + ("\033[0m" if "\033" in line else "") for line in lines)


def _length(line: str) -> int:
    return len(COLOUR_CODE.sub("", line))


def _rows(lines: Sequence[str], width: int) -> int:
    return sum(-(-(len(_INDENT) + _length(line)) // width) for line in lines)


def _cut(line: str, width: int) -> str:
    """Shorten a line to _MOST_ROWS_OF_A_LINE rows, without cutting a colour code in two."""
    room = _MOST_ROWS_OF_A_LINE * width - len(_INDENT)
    if _length(line) <= room:
        return line
    kept = ""
    for piece in COLOUR_CODE.split(line):
        kept += piece if COLOUR_CODE.fullmatch(piece) else piece[: room - 3 - _length(kept)]
    return kept + "..."


def _cause_lines(error: CompileError) -> list[str]:
    """For an error inside a library, name and quote the user's line that led to it."""
    if not (cause := own_cause(error.compiler_lines(), error.is_own)):
        return []
    lines = [f"{cause['place']}: this line leads to the error below"]
    with suppress(KeyError, IndexError, OSError):  # #line can name any file and any line.
        source = error.own_files[cause["file"]].read_bytes().splitlines()
        text = source[int(cause["line"]) - 1].decode(errors="replace")
        lines.append(f"{cause['line']:>5} | {text.expandtabs()}")
    return list(map(printable, lines))


def _messages(lines: Sequence[str], start: int) -> Iterator[range]:
    """Yield the indexes of each message from `start` on: a first line and the quoted source."""
    for index in range(start + 1, len(lines)):
        if any(pattern.match(lines[index]) for pattern in (ERROR, PLACE, _HEADING)):
            yield range(start, index)
            start = index
    yield range(start, len(lines))


def _telling_messages(error: CompileError) -> Iterator[range]:
    """Yield the first error, and then the other errors, as long as they are in the user's files.

    An error's notes are included until one is in a library. The rest list the library's overloads.
    """
    lines = error.compiler_lines()
    first, *others = _messages(lines, first_error(lines)[0])
    yield first
    wants_notes = True
    for message in others:
        line = lines[message[0]]
        place = PLACE.match(line)
        is_own = not place or error.is_own(place["file"])
        if ERROR.match(line):
            if not is_own:
                return
            wants_notes = True
        else:
            wants_notes &= bool(place) and is_own and ": note: " in line
        if wants_notes:
            yield message


def _excerpt(error: CompileError, lines: list[str], room: int, width: int) -> list[str]:
    """Choose from `lines`, which are the error's messages, what fits on `room` rows."""
    cause = [_cut(line, width) for line in _cause_lines(error)]
    room -= _rows(cause, width) + 1
    first, *others = (
        [_cut(lines[index], width) for index in message] for message in _telling_messages(error)
    )
    kept = first[:1]
    for part in [*([line] for line in first[1:]), *others]:
        if _rows(kept + part, width) > room:
            break
        kept += part
    return [*cause, *kept, f"... -v shows all {len(lines)} lines of the compiler's messages"]


def error_text(error: CompileError, stream: TextIO, *, verbose: bool) -> str:
    """Format a compile error for `stream`. Unless `verbose`, it fits on a screen of 24 rows."""
    width = max(os.get_terminal_size(stream.fileno()).columns or 80, 40) if stream.isatty() else 80
    notes = [f"note: {printable(note)}" for note in (error.encoding_fault, error.advice) if note]
    lines = _escaped_lines(str(error), stream) or error.compiler_lines()
    room = _MOST_ROWS - _rows(notes, width)
    if not verbose and _rows(lines, width) > room:
        lines = _excerpt(error, lines, room, width)
    return _joined(lines + notes)


def warnings_text(messages: str, stream: TextIO) -> str:
    lines = _escaped_lines(messages, stream)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES} more lines"]
    return _joined(lines)


def report_text(error: CompileError) -> str:
    """Format a compile error for a JSON or JUnit report. Its first line is the first error."""
    lines = error.lines()[:_MOST_LINES]
    if lines[0] != error.first_error():
        lines.insert(0, error.first_error())
    return "\n".join([*lines, f"note: {error.advice}"] if error.advice else lines)

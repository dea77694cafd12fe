"""Reading a compiler's messages: which line is the first error, and which line led to it.

The functions take the messages as a list of lines without colour codes.
"""

import re
from collections.abc import Callable, Sequence

# How compilers begin an error: "a.c:1:2: error:", "ld: error:", "error[E0425]:" and "a.go:1:2:".
ERROR = re.compile(
    r"(?:\S(?:(?!: (?:warning|note): ).)*?:\d+: |[^\s\"(]+: )?(?:fatal )?error(?:\[\w+\])?: "
    r"|\S.*\.(?i:go):\d+:\d+: "
)
PLACE = re.compile(r"(?P<place>(?P<file>\S.*?):(?P<line>\d+)(?::\d+)?): ")
# GCC's lines before an error in a template, such as "a.cpp:6:12:   required from here".
_CONTEXT = re.compile(rf"{PLACE.pattern}  \S")
_CONTEXT_START = re.compile(r"\S.*: (?:In (?:instantiation|substitution) of|warning: )")
_INCLUDED_FROM = re.compile(
    r"(?:In file included| +) from (?P<place>(?P<file>.+):(?P<line>\d+))[:,]$"
)
_LINKER_ERROR = re.compile(r"(?<=: )(?:undefined reference to|multiple definition of) [`'][^;]*")
_LOCATION_AFTER = re.compile(r"\s*--> (.+)")  # rustc prints the location on the next line.
# Python and Node.js print the location first, then the source line, and then the exception.
_EXCEPTION = re.compile(r"\w+Error: ")
_LOCATION_BEFORE = re.compile(r'  File "(.+)", line (\d+)$|(\S.*:\d+)$')


def first_error(lines: Sequence[str]) -> tuple[int, str]:
    """Return the index at which the first error starts, and the error as one line with its place.

    Warnings and quoted source lines are skipped, even if they contain the word "error". If no line
    looks like an error, the first line stands for it.
    """
    for index, line in enumerate(lines):
        if found := _LINKER_ERROR.search(line):
            return index, found[0]
        if ERROR.match(line):
            after = _LOCATION_AFTER.match("".join(lines[index + 1 : index + 2]))
            return index, f"{after[1]}: {line}" if after else line
        if _EXCEPTION.match(line):
            before = _LOCATION_BEFORE.match(lines[0])
            return 0, f"{':'.join(filter(None, before.groups()))}: {line}" if before else line
    return 0, lines[0]


def own_cause(lines: Sequence[str], is_own: Callable[[str], bool]) -> re.Match[str] | None:
    """If the first error is in a library, find the place in the user's files that led to it.

    `is_own` takes a file's name. The match has the groups `place`, `file` and `line`. GCC lists the
    calls that led to an error before it, and clang lists them in notes after it. Both start with
    the innermost call. An error that no call led to comes from an #include.
    """
    at, _ = first_error(lines)
    if not (place := PLACE.match(lines[at])) or is_own(place["file"]):
        return None
    start = max((index for index in range(at) if _CONTEXT_START.match(lines[index])), default=0)
    end = next((index for index in range(at + 1, len(lines)) if ERROR.match(lines[index])), None)
    candidates = [
        *map(_CONTEXT.match, lines[start:at]),
        *(PLACE.match(line) for line in lines[at:end] if ": note: " in line),
        *map(_INCLUDED_FROM.match, reversed(lines[:at])),
    ]
    return next((found for found in candidates if found and is_own(found["file"])), None)

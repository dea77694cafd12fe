"""The faults that cross from one part of the package to another."""

import re
from pathlib import Path

COLOUR_CODE = re.compile(r"(\x1b\[[\d;]*[mK])")

# How compilers begin an error: "a.c:1:2: error:", "ld: error:", "error[E0425]:" and "a.go:1:2:".
_ERROR = re.compile(
    r"(?:\S(?:(?!: (?:warning|note): ).)*?:\d+: |[^\s\"(]+: )?(?:fatal )?error(?:\[\w+\])?: "
    r"|\S.*\.(?i:go):\d+:\d+: "
)
_LINKER_ERROR = re.compile(r"(?<=: )(?:undefined reference to|multiple definition of) [`'][^;]*")
_PLACE_AFTER = re.compile(r"\s*--> (.+)")  # rustc's.
# Python and Node give the place, quote the source, and then name an exception.
_EXCEPTION = re.compile(r"\w+Error: ")
_PLACE_BEFORE = re.compile(r'  File "(.+)", line (\d+)$|(\S.*:\d+)$')


class UserError(Exception):
    """A fault that the user can mend. The message names its cause."""


class MissingToolError(UserError):
    """A language's compiler is not installed. The message says what to install."""


class NoProgramError(UserError):
    """A file that was given as a solution is no source, and cannot be started either."""


class CompileError(Exception):
    """The message is the compiler's, perhaps with its colours."""

    reads: frozenset[Path] = frozenset()  # The files that the compiler got to, where that is known.
    encoding_fault = ""  # It names a source that is not UTF-8, which may be the cause.

    def lines(self) -> list[str]:
        plain = COLOUR_CODE.sub("", str(self))
        return plain.splitlines() or ["the compiler failed without a message"]

    def first_error(self) -> str:
        """With its place. Warnings and quoted source are passed over, whatever words they hold."""
        lines = self.lines()
        for number, line in enumerate(lines):
            if found := _LINKER_ERROR.search(line):
                return found[0]
            if _ERROR.match(line):
                after = _PLACE_AFTER.match("".join(lines[number + 1 : number + 2]))
                return f"{after[1]}: {line}" if after else line
            if _EXCEPTION.match(line):
                before = _PLACE_BEFORE.match(lines[0])
                return f"{':'.join(filter(None, before.groups()))}: {line}" if before else line
        return lines[0]

"""The exceptions that several parts of the package raise or catch."""

import re
from pathlib import Path

COLOUR_CODE = re.compile(r"(\x1b\[[\d;]*[mK])")

# How compilers begin an error: "a.c:1:2: error:", "ld: error:", "error[E0425]:" and "a.go:1:2:".
_ERROR = re.compile(
    r"(?:\S(?:(?!: (?:warning|note): ).)*?:\d+: |[^\s\"(]+: )?(?:fatal )?error(?:\[\w+\])?: "
    r"|\S.*\.(?i:go):\d+:\d+: "
)
_LINKER_ERROR = re.compile(r"(?<=: )(?:undefined reference to|multiple definition of) [`'][^;]*")
_LOCATION_AFTER = re.compile(r"\s*--> (.+)")  # rustc prints the location on the next line.
# Python and Node.js print the location first, then the source line, and then the exception.
_EXCEPTION = re.compile(r"\w+Error: ")
_LOCATION_BEFORE = re.compile(r'  File "(.+)", line (\d+)$|(\S.*:\d+)$')


class UserError(Exception):
    """An error that the user can fix. The message gives the cause."""


class MissingToolError(UserError):
    """A language's compiler is not installed. The message says what to install."""


class NoProgramError(UserError):
    """The file given as a solution is neither a known kind of source nor a program that can run."""


class CompileError(Exception):
    """A source did not compile. The message is the compiler's output, and may have colour codes."""

    reads: frozenset[Path] = frozenset()  # The files that the compiler read, if they are known.
    encoding_fault = ""  # A message about a source that is not UTF-8, which may be the cause.

    def lines(self) -> list[str]:
        plain = COLOUR_CODE.sub("", str(self))
        return plain.splitlines() or ["the compiler failed without a message"]

    def first_error(self) -> str:
        """Return the first error, with its file and line if the compiler gave them.

        Warnings and quoted source lines are skipped, even if they contain the word "error". If no
        line looks like an error, return the first line.
        """
        lines = self.lines()
        for number, line in enumerate(lines):
            if found := _LINKER_ERROR.search(line):
                return found[0]
            if _ERROR.match(line):
                after = _LOCATION_AFTER.match("".join(lines[number + 1 : number + 2]))
                return f"{after[1]}: {line}" if after else line
            if _EXCEPTION.match(line):
                before = _LOCATION_BEFORE.match(lines[0])
                return f"{':'.join(filter(None, before.groups()))}: {line}" if before else line
        return lines[0]

"""The exceptions that several parts of the package raise or catch."""

import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from cardjudge.base import diagnostics

COLOUR_CODE = re.compile(r"(\x1b\[[\d;]*[mK])")


class UserError(Exception):
    """An error that the user can fix. The message gives the cause."""


class MissingToolError(UserError):
    """A language's compiler is not installed. The message says what to install."""


class NoProgramError(UserError):
    """The file given as a solution is neither a known kind of source nor a program that can run."""


class CompileError(Exception):
    """A source did not compile. The message is the compiler's output, and may have colour codes."""

    reads: frozenset[Path] = frozenset()  # The files that the compiler read, if they are known.
    # The user's sources and headers, by the names that the messages give them, if they are known.
    own_files: Mapping[str, Path] = MappingProxyType({})
    encoding_fault = ""  # A message about a source that is not UTF-8, which may be the cause.
    advice = ""  # For the person who runs the command, about the compiler or the sandbox.

    def compiler_lines(self) -> list[str]:
        """Return the compiler's messages without colour codes."""
        plain = COLOUR_CODE.sub("", str(self))
        return plain.splitlines() or ["the compiler failed without a message"]

    def lines(self) -> list[str]:
        """Return the compiler's messages, after a note about the encoding if that is wrong."""
        notes = [f"note: {self.encoding_fault}"] if self.encoding_fault else []
        return notes + self.compiler_lines()

    def is_own(self, file: str) -> bool:
        """Whether a file that the messages name is the user's, and not a library's."""
        return file in self.own_files if self.own_files else not file.startswith("/")

    def first_error(self) -> str:
        """Return the first error, with its file and line if the compiler gave them."""
        return diagnostics.first_error(self.compiler_lines())[1]

    def summary(self) -> str:
        """Return one line with the first error, the user's line that led to it, and any advice."""
        cause = diagnostics.own_cause(self.compiler_lines(), self.is_own)
        error = f"{cause['place']} leads to {self.first_error()}" if cause else self.first_error()
        return "; ".join(filter(None, (error, self.encoding_fault, self.advice)))

"""The faults that cross from one part of the package to another."""

import re
from pathlib import Path

COLOUR_CODE = re.compile(r"(\x1b\[[\d;]*[mK])")


class UserError(Exception):
    """A fault that the user can mend. The message names its cause."""


class MissingToolError(UserError):
    """A language's compiler is not installed. The message says what to install."""


class NoProgramError(UserError):
    """A file that was given as a solution is no source, and cannot be started either."""


class CompileError(Exception):
    """The message is the compiler's, perhaps with its colours."""

    reads: frozenset[Path] = frozenset()  # The files that the compiler got to, where that is known.

    def lines(self) -> list[str]:
        plain = COLOUR_CODE.sub("", str(self))
        return plain.splitlines() or ["the compiler failed without a message"]

    def first_error(self) -> str:
        lines = self.lines()
        return next((line for line in lines if re.search("[Ee]rror|undefined", line)), lines[0])

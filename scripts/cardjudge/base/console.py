"""Escaping text for display, and printing notes, questions and progress on standard error."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

# Control characters, line breaks, changes of text direction, and undecodable bytes.
_UNSAFE_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that the text is safe anywhere."""
    text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


def as_named(name: str) -> str:
    """Escape a student's or a file's name for display.

    Unlike `printable`, this keeps the non-ASCII spaces, joiners and letters that a name may
    contain.
    """
    return _UNSAFE_CHARACTER.sub(lambda found: printable(found[0]), name)


def is_utf8(name: str) -> bool:
    """Whether a file name is valid UTF-8. Python represents invalid bytes as surrogates."""
    return not re.search(r"[\ud800-\udfff]", name)


def listed(names: Sequence[str]) -> str:
    """Join the first six names with commas and count the rest: "a, b, c, d, e, f and 2 more"."""
    more = f" and {len(names) - 6} more" if len(names) > 6 else ""
    return ", ".join(names[:6]) + more


def shown(path: Path) -> str:
    """Format a path for a message: relative if it is under the working directory, else absolute."""
    absolute = path.absolute()
    if not absolute.is_relative_to(Path.cwd()):
        return str(absolute)
    relative = str(absolute.relative_to(Path.cwd()))
    return f"./{relative}" if relative.startswith("-") else relative


def supports_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_columns(stream: TextIO) -> int | None:
    """Return the width of the terminal, or None if the stream is not a terminal."""
    return os.get_terminal_size(stream.fileno()).columns or 80 if stream.isatty() else None


def coloured(text: str, *, good: bool) -> str:
    """Return the text in green if `good` and else in red, if standard output supports colour."""
    return f"\033[{'32' if good else '1;31'}m{text}\033[0m" if supports_colour(sys.stdout) else text


def note(message: str) -> None:
    print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr)


def pass_on(text: str) -> None:
    """Print another program's messages on standard error, unchanged."""
    print(text, file=sys.stderr)


def ask_to_confirm(question: str) -> bool:
    """Ask a yes/no question, and return True for yes. Without a terminal, return False."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


class Progress:
    """A status line on the terminal. `show` redraws it, and leaving the `with` block erases it."""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.show("")

    def show(self, text: str) -> None:
        if width := terminal_columns(sys.stderr):
            print(f"\r\033[K{printable(text)[: width - 1]}", end="", file=sys.stderr, flush=True)

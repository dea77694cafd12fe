"""Text that is safe to show, and what any part may say on standard error."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

# Control characters, line breaks, changes of direction, and undecodable bytes.
_DISRUPTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that the text is safe anywhere."""
    text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


def as_named(name: str) -> str:
    """Unlike `printable`, this keeps every space, joiner and letter that a name may have."""
    return _DISRUPTIVE.sub(lambda found: printable(found[0]), name)


def is_utf8(name: str) -> bool:
    """For a file's name, in which Python keeps any other bytes as surrogates."""
    return not re.search(r"[\ud800-\udfff]", name)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - 6} more" if len(names) > 6 else ""
    return ", ".join(names[:6]) + more


def shown(path: Path) -> str:
    """The path from the working directory if it lies there, and else in full."""
    absolute = path.absolute()
    if not absolute.is_relative_to(Path.cwd()):
        return str(absolute)
    relative = str(absolute.relative_to(Path.cwd()))
    return f"./{relative}" if relative.startswith("-") else relative


def takes_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def coloured(text: str, *, good: bool) -> str:
    """Green or red, where standard output takes colour."""
    return f"\033[{'32' if good else '1;31'}m{text}\033[0m" if takes_colour(sys.stdout) else text


def note(message: str) -> None:
    print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr)


def pass_on(text: str) -> None:
    """Show what another program said on its standard error."""
    print(text, file=sys.stderr)


def user_agrees(question: str) -> bool:
    """False if there is no terminal to ask at."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


class Progress:
    """A line on a terminal that is redrawn in place, and gone when the `with` block ends."""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.show("")

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(f"\r\033[K{printable(text)[: width - 1]}", end="", file=sys.stderr, flush=True)

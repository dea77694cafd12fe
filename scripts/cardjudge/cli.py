"""What all commands share: errors as one line with exit code 2, and a clean end on a signal."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TextIO

COLOUR_CODE = re.compile(r"(\x1b\[[\d;]*[mK])")


class UserError(Exception):
    """A fault that the user can mend. The message names its cause."""


class Parser(argparse.ArgumentParser):
    program: str | None = None  # Its name in the help, if that is not the script's.

    def __init__(self, description: str, examples: str = "") -> None:
        super().__init__(
            prog=self.program,
            description=description,
            epilog=f"examples:\n{examples}" if examples else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see --help")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that the text is safe anywhere."""
    text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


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


def without_colours(text: str) -> str:
    return COLOUR_CODE.sub("", text)


def note(message: str) -> None:
    print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr)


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


def _interrupt(number: int, _frame: object) -> NoReturn:
    raise KeyboardInterrupt(number)


def _die_by(number: int) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    os._exit(128 + number)


def run(main: Callable[[], int]) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Line by line, because the judge writes to the same stream.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    signal.signal(signal.SIGTERM, _interrupt)
    try:
        exit_code = main()
        sys.stdout.flush()
        sys.exit(exit_code)
    except KeyboardInterrupt as interrupt:
        _die_by(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:
        _die_by(signal.SIGPIPE)
    except UserError as error:
        note(str(error))
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    # Not sys.exit, which would try again to write what a full disk has refused.
    os._exit(2)

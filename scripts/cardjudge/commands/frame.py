"""Code that all commands share: argument parsing, error reporting and signal handling.

An error is printed as one line, with exit code 2. A signal unwinds the stack, so that clean-up code
runs before the process ends.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from cardjudge.base.console import note
from cardjudge.base.errors import UserError


class Parser(argparse.ArgumentParser):
    program: str | None = None  # The name shown by --help. None means the script's name.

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


def _interrupt(number: int, _frame: object) -> NoReturn:
    if number == signal.SIGHUP:
        # A closing terminal may send SIGHUP twice, and writes to that terminal fail. Neither may
        # interrupt the clean-up.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    raise KeyboardInterrupt(number)


def _exit_by_signal(number: int) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    os._exit(128 + number)


def run(main: Callable[[], int]) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Use line buffering, because the judge binary writes to the same stream.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, SIGHUP stays ignored.
        signal.signal(signal.SIGHUP, _interrupt)
    try:
        exit_code = main()
        sys.stdout.flush()
        sys.exit(exit_code)
    except KeyboardInterrupt as interrupt:
        _exit_by_signal(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:
        _exit_by_signal(signal.SIGPIPE)
    except UserError as error:
        note(str(error))
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    # sys.exit would flush stdout, and fail a second time if the disk is full.
    os._exit(2)

"""Running a compiler once, and turning its failure into the right exception."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired

from cardjudge.base.environment import program_environment
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Printed
from cardjudge.base.processes import child

COMPILE_SECONDS = 120
SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")


class CompilerFailedError(CompileError):
    """The compiler failed, but did not time out. `output` is its standard output."""

    def __init__(self, printed: Printed) -> None:
        super().__init__(printed.messages or printed.output[: 1 << 20].decode(errors="replace"))
        self.output = printed.output


def output_or_raise(status: int, printed: Printed) -> Printed:
    """Return `printed` if the compiler's exit status is 0, and otherwise raise an exception.

    A shell's status 126 or 127 means that the compiler never started. The source is not at fault,
    so that raises UserError instead of CompilerFailedError.
    """
    if status == 0:
        return printed
    error = CompilerFailedError(printed)
    if status in (126, 127):
        raise UserError(f"the compiler cannot be started: {error.lines()[-1]}")
    raise error


def _raise_if_disk_full(command: Sequence[str], messages: str) -> None:
    """Raise UserError if the compiler failed because a disk is full.

    Only the text of its messages says so, and they may quote the source, so the free space is
    checked too.
    """
    if re.search("(?i)No space left on device|Disk quota exceeded", messages):
        places = [tempfile.gettempdir(), *(os.path.dirname(word) for word in command)]
        for place in filter(os.path.isdir, places):
            if os.access(place, os.W_OK) and shutil.disk_usage(place).free < 256 << 20:
                raise UserError(f"cannot compile: the disk of {place} is full")


def run_compiler(
    command: Sequence[str], folder: Path | None = None, *, bare: bool = False
) -> Printed:
    """Run a compiler and return what it printed. Raise CompileError if it fails or times out.

    `bare` removes SEARCH_VARIABLES from its environment.
    """
    hidden = SEARCH_VARIABLES if bare else ()
    environment = {
        name: value for name, value in program_environment().items() if name not in hidden
    }
    # A killed compiler leaves temporary files behind, so give it a TMPDIR that we delete.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        child(
            command,
            own_group=True,
            cwd=folder,
            env=environment | {"TMPDIR": scratch},
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
        ) as process,
    ):
        try:
            output, errors = process.communicate(timeout=COMPILE_SECONDS)
        except TimeoutExpired:
            raise CompileError(f"error: compiling took more than {COMPILE_SECONDS} s") from None
    printed = Printed(output, errors.decode(errors="replace"))
    if process.returncode != 0:
        _raise_if_disk_full(command, printed.messages)
    return output_or_raise(process.returncode, printed)

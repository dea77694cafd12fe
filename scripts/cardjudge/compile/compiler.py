"""One run of a compiler, and what its failure means."""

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
    """It ran to its end, and `output` is what it had printed by then."""

    def __init__(self, printed: Printed) -> None:
        super().__init__(printed.messages or printed.output[: 1 << 20].decode(errors="replace"))
        self.output = printed.output


def outcome(status: int, printed: Printed) -> Printed:
    """With a shell's 126 or 127 the compiler never started, which is not the source's fault."""
    if status == 0:
        return printed
    error = CompilerFailedError(printed)
    if status in (126, 127):
        raise UserError(f"the compiler cannot be started: {error.lines()[-1]}")
    raise error


def _refuse_full_disk(command: Sequence[str], messages: str) -> None:
    """A compiler says this only in words, so the disks are looked at too."""
    if re.search("(?i)No space left on device|Disk quota exceeded", messages):
        places = [tempfile.gettempdir(), *(os.path.dirname(word) for word in command)]
        for place in filter(os.path.isdir, places):
            if os.access(place, os.W_OK) and shutil.disk_usage(place).free < 256 << 20:
                raise UserError(f"cannot compile: the disk of {place} is full")


def run_compiler(
    command: Sequence[str], folder: Path | None = None, *, bare: bool = False
) -> Printed:
    """Raise CompileError if it fails. `bare` hides the person's search paths."""
    hidden = SEARCH_VARIABLES if bare else ()
    environment = {
        name: value for name, value in program_environment().items() if name not in hidden
    }
    # A compiler that is killed leaves its temporary files, so it gets a folder that goes with it.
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
        _refuse_full_disk(command, printed.messages)
    return outcome(process.returncode, printed)

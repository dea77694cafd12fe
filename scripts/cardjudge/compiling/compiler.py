"""One run of a compiler, and what its failure means."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from cardjudge.cli import UserError, without_colours

COMPILE_SECONDS = 120


class CompileError(Exception):
    """The message is the compiler's, perhaps with its colours."""

    def lines(self) -> list[str]:
        return without_colours(str(self)).splitlines() or ["the compiler failed without a message"]

    def first_error(self) -> str:
        lines = self.lines()
        return next((line for line in lines if re.search("[Ee]rror|undefined", line)), lines[0])


@contextmanager
def must_compile(name: str) -> Iterator[None]:
    """For a program that is not on trial, such as a generator, a compile error is bad input."""
    try:
        yield
    except CompileError as error:
        raise UserError(f"{name} does not compile: {error.first_error()}") from None


class Printed(NamedTuple):
    output: str
    messages: str


class Confinement(Protocol):
    """A sandbox, as far as compiling needs to know it."""

    def compile(self, command: Sequence[str], readable: Sequence[Path], product: Path) -> Printed:
        """What the command leaves in the folder `product` is kept."""


def failure(status: int, messages: str) -> Exception:
    """With a shell's 126 or 127 the compiler never started, which is not the source's fault."""
    if status in (126, 127):
        return UserError(f"the compiler cannot be started: {CompileError(messages).lines()[-1]}")
    return CompileError(messages)


def run_compiler(
    command: Sequence[str], folder: Path | None = None, environment: Mapping[str, str] | None = None
) -> Printed:
    """Raise CompileError if it fails, unless a full disk is to blame."""
    pipe = subprocess.PIPE
    # In a group of its own, so that the compiler's children can be ended with it.
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=pipe,
        stderr=pipe,
        process_group=0,
    ) as process:
        try:
            output, errors = process.communicate(timeout=COMPILE_SECONDS)
        except (subprocess.TimeoutExpired, KeyboardInterrupt) as reason:
            os.killpg(process.pid, signal.SIGKILL)
            if isinstance(reason, KeyboardInterrupt):
                raise
            raise CompileError(f"error: compiling took more than {COMPILE_SECONDS} s") from None
    messages = errors.decode(errors="replace")
    if process.returncode == 0:
        return Printed(os.fsdecode(output), messages)
    if re.search("(?i)No space left on device|Disk quota exceeded", messages):
        places = [tempfile.gettempdir(), *(os.path.dirname(word) for word in command)]
        for place in filter(os.path.isdir, places):
            if os.access(place, os.W_OK) and shutil.disk_usage(place).free < 256 << 20:
                raise UserError(f"cannot compile: the disk of {place} is full")
    raise failure(process.returncode, messages or output.decode(errors="replace"))


def prerequisites(make_rules: str) -> list[str]:
    """The files in what a compiler prints for -M."""
    words = re.findall(r"(?:\\[ #]|[^ \n])+", make_rules.replace("\\\n", " "))
    names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
    return [name for name in names if not name.endswith(":")]

"""The choices with which a program is compiled, and what comes of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.compiling.compiler import Confinement, Printed, run_compiler


class Build(NamedTuple):
    include: Sequence[Path] = ()
    memory_mib: float = 4096  # For the stack and the heap of a virtual machine.
    debug: bool = False
    language: str | None = None
    flags: Sequence[str] = ()  # For C and C++.
    static: bool = True  # It starts in half the time, but takes longer to link.
    entry: str | None = None  # The main class, for Java and Kotlin.
    home: Path | None = None  # The folder that holds this program's files and no other's.
    sandbox: Confinement | None = None

    def compile(self, command: Sequence[str], product: Path, *readable: Path) -> Printed:
        if not self.sandbox:
            return run_compiler(command)
        own = [self.home] if self.home else []
        return self.sandbox.compile(command, [*own, *self.include, *readable], product)


class Program(NamedTuple):
    command: list[str]
    needs: Sequence[Path] = ()  # What a sandbox must let it read, besides its home and its tools.
    warnings: str = ""

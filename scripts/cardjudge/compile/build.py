"""The choices with which a program is built."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import Confinement, Printed
from cardjudge.base.options import Options
from cardjudge.compile.compiler import run_compiler


class Build(NamedTuple):
    include: Sequence[Path] = ()
    debug: bool = False
    language: str | None = None
    sandbox: Confinement | None = None
    memory_mib: float = Options().memory_limit  # For the stack and the heap of a virtual machine.
    entry: str | None = None  # The main class, for Java and Kotlin.
    home: Path | None = None  # The folder that holds this program's files and no other's.
    is_project: bool = False  # `home` is a staged copy of a whole tree, as an editor lays it out.

    # The rest is for C and C++.
    flags: Sequence[str] = ()
    objects: Sequence[Path] = ()  # Linked in. Each lies in a folder of the cache.
    static: bool = True  # It starts in half the time, but takes longer to link.
    as_online_judge: bool = False  # Without the person's flags and folders of headers.
    # Many programs of one job can share this, so that <bits/stdc++.h> is looked at only once.
    precompiled: dict[str, Path | None] | None = None

    def run(self, command: Sequence[str], product: Path, *readable: Path) -> Printed:
        """Run a compiler that writes only in the folder `product`."""
        if not self.sandbox:
            return run_compiler(command, bare=self.as_online_judge)
        own = [self.home] if self.home else []
        return self.sandbox.compile(command, [*own, *self.include, *readable], product)

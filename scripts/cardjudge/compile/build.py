"""The settings for building a program."""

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
    home: Path | None = None  # A directory that contains only this program's files.
    is_project: bool = False  # `home` is a copy of a whole project tree, such as an IDE makes.

    # The rest is for C and C++.
    flags: Sequence[str] = ()
    objects: Sequence[Path] = ()  # Object files to link. Each is in a directory of the cache.
    static: bool = True  # A static program starts in half the time, but takes longer to link.
    # Ignore the flags of config.toml, $CFLAGS and $CXXFLAGS, and search paths such as $CPATH.
    as_online_judge: bool = False
    # The precompiled <bits/stdc++.h> for each set of flags. Builds that share this dictionary check
    # only once that the header is up to date.
    precompiled: dict[str, Path | None] | None = None

    def run(self, command: Sequence[str], product: Path, *readable: Path) -> Printed:
        """Run a compiler, in the sandbox if there is one.

        In the sandbox it can also read `readable`, and only what it writes in `product` is kept.
        """
        if not self.sandbox:
            return run_compiler(command, bare=self.as_online_judge)
        home = [self.home] if self.home else []
        return self.sandbox.compile(command, [*home, *self.include, *readable], product)

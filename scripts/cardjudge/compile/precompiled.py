"""Precompiling <bits/stdc++.h>, once for each set of compiler flags."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from cardjudge.base.errors import CompileError
from cardjudge.base.model import Program
from cardjudge.base.processes import meanwhile
from cardjudge.compile.build import Build
from cardjudge.compile.cache import digest, newest_build
from cardjudge.compile.parts import HERE, compile_support_file

_EVERYTHING = HERE / "everything.hpp"
_STARTS_WITH_EVERYTHING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s|//(?:[^\n\\]|\\(?![ \t]*\r?\n))*\n|/\*(?s:.*?)\*/)*+"  # Comments.
    rb"#[ \t]*include[ \t]*<bits/stdc\+\+\.h>"
)


def may_use_precompiled(command: list[str], sources: Sequence[Path]) -> bool:
    """Whether every source starts with <bits/stdc++.h>, and no flag could include a file first.

    Any code before the header, such as a #define, could change what the header means.
    """
    if any(flag.startswith(("-inc", "-imac", "@")) or os.path.isfile(flag) for flag in command[1:]):
        return False
    return all(_STARTS_WITH_EVERYTHING.match(source.read_bytes()) for source in sources)


def with_precompiled(
    command: list[str], build: Build, compile_with: Callable[[Path | None], Program]
) -> Program:
    """Precompile the header if necessary, and return `compile_with(header)`.

    `header` is the path to pass to -include, or None if precompiling failed.
    """
    command = [flag for flag in command if not flag.startswith(("-l", "-L", "-Wl,", "-static"))]
    name = digest([command, _EVERYTHING])
    known = {} if build.precompiled is None else build.precompiled
    if name in known:
        return compile_with(known[name])

    def precompile() -> Path | None:
        product, bare = f"{_EVERYTHING.name}.gch", build.as_online_judge
        try:
            compiled = compile_support_file(
                command,
                "c++-header",
                _EVERYTHING,
                product,
                bare=bare,
            )
            known[name] = compiled.with_suffix("")
        except CompileError:
            known[name] = None  # Compiling the source will report the error.
        return known[name]

    # The newest header is nearly always still valid, so compile with it while that is checked.
    guess = (folder := newest_build(name)) and folder / _EVERYTHING.name
    with meanwhile(precompile) as checked:
        try:
            if guess and (program := compile_with(guess)) and guess == checked():
                return program
        except CompileError:
            if guess == checked():
                raise
        return compile_with(checked())

"""Compiling C and C++ sources separately, to find the symbols that each defines and needs."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.model import Program
from cardjudge.compile.build import Build
from cardjudge.compile.languages import language_named, language_of
from cardjudge.compile.program import build_program


class Object(NamedTuple):
    source: Path
    file: Path
    defines: frozenset[bytes]
    needs: frozenset[bytes]

    @property
    def has_main(self) -> bool:
        return not self.defines.isdisjoint((b"main", b"_main"))  # macOS adds the underscore.


def compile_object(source: Path, build: Build) -> Object:
    """Compile a source to an object file, and read its symbols. May raise CompileError."""
    file = Path(build_program([source], build._replace(flags=[*build.flags, "-c"])).command[0])
    with tempfile.TemporaryDirectory() as scratch:
        table = build.run(["nm", "-gP", str(file)], Path(scratch), file.parent).output
    symbols = [line.split()[:2] for line in table.splitlines()]
    needs = frozenset(name for name, kind in symbols if kind in b"Uvw")
    return Object(source, file, frozenset(name for name, _ in symbols) - needs, needs)


def completions(chosen: Sequence[Object], spare: Sequence[Object]) -> Iterator[Sequence[Object]]:
    """Yield each way to extend `chosen` with the objects from `spare` that it needs.

    There are several ways if two spare objects define the same needed symbol. A symbol that no
    spare object defines is left to the libraries.
    """
    defined = frozenset[bytes]().union(*(each.defines for each in chosen))
    for symbol in sorted(frozenset[bytes]().union(*(each.needs for each in chosen)) - defined):
        if providers := [each for each in spare if symbol in each.defines]:
            for provider in providers:
                yield from completions([*chosen, provider], spare)
            return
    yield chosen


def linked(objects: Sequence[Object], build: Build) -> Program:
    """Link the objects into a program.

    One object is passed as its source file, because that selects the compiler. It is a C++ source
    if there is any.
    """
    last = max(objects, key=lambda each: language_of(each.source) == language_named("cpp"))
    others = [each.file for each in objects if each != last]
    return build_program([last.source], build._replace(objects=others))

"""C and C++ sources one at a time: what each defines and needs, as its object file tells."""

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
        return not self.defines.isdisjoint((b"main", b"_main"))  # The second is macOS's.


def object_of(source: Path, build: Build) -> Object:
    """Raises CompileError."""
    file = Path(build_program([source], build._replace(flags=[*build.flags, "-c"])).command[0])
    with tempfile.TemporaryDirectory() as scratch:
        table = build.run(["nm", "-gP", str(file)], Path(scratch), file.parent).output
    symbols = [line.split()[:2] for line in table.splitlines()]
    needs = frozenset(name for name, kind in symbols if kind in b"Uvw")
    return Object(source, file, frozenset(name for name, _ in symbols) - needs, needs)


def completions(chosen: Sequence[Object], spare: Sequence[Object]) -> Iterator[Sequence[Object]]:
    """Each way to add what the chosen ones need. There are several if two define one name."""
    defined = frozenset[bytes]().union(*(each.defines for each in chosen))
    for symbol in sorted(frozenset[bytes]().union(*(each.needs for each in chosen)) - defined):
        if givers := [each for each in spare if symbol in each.defines]:
            for giver in givers:
                yield from completions([*chosen, giver], spare)
            return
    yield chosen


def linked(objects: Sequence[Object], build: Build) -> Program:
    """One goes in as a source, which chooses the compiler: that of C++, if any is in C++."""
    last = max(objects, key=lambda each: language_of(each.source) == language_named("cpp"))
    others = [each.file for each in objects if each != last]
    return build_program([last.source], build._replace(objects=others))

"""Every program that a student's sources make. The compilers tell which those are.

They are built one at a time, since the marking stops at the first with full marks.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.errors import CompileError, MissingToolError, UserError
from cardjudge.base.model import Program
from cardjudge.compile.build import Build
from cardjudge.compile.jvm import main_classes
from cardjudge.compile.languages import Language, language_of, language_of_all
from cardjudge.compile.objects import Object, completions, linked, object_of
from cardjudge.compile.program import build_program
from cardjudge.mark.tree import Tree

_MOST_COMPILED_APART = 100
_ANY_CLASS = "Main"  # To compile with, before it is known which classes have a main.


class Candidate(NamedTuple):
    parts: Sequence[Path]  # The one that starts it comes first, where that is known.
    built: Program | CompileError | MissingToolError

    @property
    def language(self) -> Language:
        language = language_of_all(self.parts)
        assert language
        return language


def _built(parts: Sequence[Path], build: Build) -> Candidate:
    try:
        return Candidate(parts, build_program(parts, build))
    except (CompileError, MissingToolError) as error:
        return Candidate(parts, error)


def _joined(errors: Sequence[CompileError]) -> CompileError:
    joined = CompileError("\n".join(map(str, errors)))
    joined.encoding_fault = next(filter(None, (each.encoding_fault for each in errors)), "")
    return joined


def _those_with_main(sources: Sequence[Path]) -> list[Path]:
    """No compiled language starts a file without that word. UTF-16 has zeros within it."""
    return [each for each in sources if b"main" in each.read_bytes().replace(b"\0", b"")]


def _nearest_first(start: Path, sources: Iterable[Path]) -> list[Path]:
    """Without `start` itself."""
    others = (each for each in sources if each != start)
    return sorted(others, key=lambda each: len({*each.parents} ^ {*start.parents}))


def _native(sources: Sequence[Path], build: Build) -> Iterator[Candidate]:
    """Most work is one program. Otherwise each main is linked with the files that it needs."""
    together, with_main = _built(sources, build), _those_with_main(sources)
    if not isinstance(together.built, CompileError) or len(sources) == len(with_main) == 1:
        yield together
        return
    if len(sources) > _MOST_COMPILED_APART:
        raise UserError(f"its {len(sources)} files of C and C++ are not one program")
    objects: dict[Path, Object] = {}
    errors: dict[Path, CompileError] = {}
    for source in sources:
        try:
            objects[source] = object_of(source, build)
        except CompileError as error:
            errors[source] = error
    parts = {source: each for source, each in objects.items() if not each.has_main}
    for start in (each for each in objects.values() if each.has_main):
        # Of two versions of a file, as in v1/ and v2/, it takes the nearer.
        spare: dict[tuple[str, frozenset[bytes]], Object] = {}
        for source in _nearest_first(start.source, parts):
            spare.setdefault((source.name, parts[source].defines), parts[source])
        for chosen in completions([start], list(spare.values())):
            names = [each.source for each in chosen]
            try:
                yield Candidate(names, linked(chosen, build))
            except CompileError as error:  # What it lacks may be in a file that is broken.
                yield Candidate(names, _joined([*errors.values(), error]))
    # A broken file is a program if it speaks of a main, or if no other has one.
    broken = [source for source in errors if source in with_main or parts == objects]
    yield from (Candidate([source], errors[source]) for source in broken)


def _blames(error: CompileError, source: Path) -> bool:
    place = re.compile(rf"(?!\s|Note: |.*: warning: ).*(?<![\w.-]){re.escape(source.name)}[:)]")
    return any(map(place.match, error.lines()))


def _without_the_broken(start: Path, others: Sequence[Path], build: Build) -> Candidate:
    """An abandoned file is no obstacle, so those that the compiler blames are left out."""
    candidate = _built([start, *others], build)
    if not isinstance(error := candidate.built, CompileError):
        return candidate
    if not (blamed := [each for each in others if _blames(error, each)]):
        return candidate
    # Two versions of a file, as in v1/ and v2/, are both blamed. The nearer one stays.
    nearest = {each.name: each for each in reversed([start, *blamed])}
    if twins := [each for each in blamed if each != nearest[each.name]]:
        return _without_the_broken(start, [each for each in others if each not in twins], build)
    later = _without_the_broken(start, [each for each in others if each not in blamed], build)
    if isinstance(later.built, CompileError):
        return candidate._replace(built=_joined([error, later.built]))
    return later


def _of_packages(sources: Sequence[Path], family: str, build: Build) -> Iterator[Candidate]:
    """Java and Kotlin compile all the files together, and Go those of one folder."""
    sources = [each for each in sources if each.name != "module-info.java"]
    waiting = _those_with_main(sources)
    while waiting:
        start = waiting.pop(0)
        near = [each for each in sources if family != "go" or each.parent == start.parent]
        whole = _without_the_broken(start, _nearest_first(start, near), build)
        if isinstance(whole.built, Program):
            waiting = [each for each in waiting if each not in whole.parts]
        if family == "go" or not isinstance(whole.built, Program) or not whole.built.product:
            yield whole
            continue
        for entry in main_classes(whole.built.product):
            name = entry.rpartition(".")[2]
            parts = sorted(whole.parts, key=lambda each: name not in (each.stem, f"{each.stem}Kt"))
            yield _built(whole.parts, build._replace(entry=entry))._replace(parts=parts)


def _in_order_of_trying(tree: Tree) -> list[Path]:
    """The order only saves time. Empty files, and copies within one folder, save more."""
    contents = {Path(name): tree.code[name].read_bytes() for name in tree.sources}
    words = {path: set(re.findall(rb"\w+", content)) for path, content in contents.items()}
    users = Counter(word for each in words.values() for word in each)

    def is_named_by_another(path: Path) -> bool:
        stem = os.fsencode(path.stem)
        return users[stem] > (stem in words[path])

    originals: dict[tuple[Path, bytes], Path] = {}
    for path in sorted(contents, key=lambda each: (len(each.parts), len(each.name), each)):
        if contents[path].strip():
            originals.setdefault((path.parent, contents[path]), path)
    order = sorted(
        originals.values(),
        key=lambda each: (each.stem.lower() != "main", is_named_by_another(each)),
    )
    return [tree.home / path for path in order]


def candidates_in(tree: Tree, build: Build) -> Iterator[Candidate]:
    # A project may keep its headers in any folder, and include them with "" or with <>.
    folders = sorted({tree.home / up for name in tree.code for up in Path(name).parents})
    flags = [f"{flag}{folder}" for flag in ("-iquote", "-idirafter") for folder in folders]
    build = build._replace(home=tree.home, is_project=True, flags=flags, entry=_ANY_CLASS)
    by_family = defaultdict(list)
    for source in _in_order_of_trying(tree):
        if language := language_of(source):
            by_family[language.family].append(source)
    for family, sources in by_family.items():
        if family == "native":
            yield from _native(sources, build)
        elif family in ("java", "kotlin", "go"):
            yield from _of_packages(sources, family, build)
        else:  # These find their own modules.
            starts = _those_with_main(sources) if family == "rust" else sources
            yield from (_built([source], build) for source in starts)

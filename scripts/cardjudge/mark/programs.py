"""Finds and builds every program that can be made from a student's sources.

Programs are built one at a time, because marking stops at the first program with full marks.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.errors import CompileError, MissingToolError, UserError
from cardjudge.base.model import Program
from cardjudge.compile.build import Build
from cardjudge.compile.jvm import main_classes
from cardjudge.compile.languages import Language, language_of, language_of_all
from cardjudge.compile.objects import Object, compile_object, completions, linked
from cardjudge.compile.program import build_program
from cardjudge.mark.tree import Tree

_MOST_COMPILED_APART = 100
_ANY_CLASS = "Main"  # A placeholder for compiling, until the classes with a main are known.
# These compilers report the errors of several files in one message.
_MANY_FILES_AT_ONCE = ("java", "kotlin", "go", "rust")
# "src/A.java:3: error: ..." or "./a.go:3:1: ...". rustc gives the place on the next line.
_ERROR_PLACE = re.compile(
    r"(?m)^(?:error.*\n\s*--> )?(?:\./)?(?P<file>[^\s/][^:\n]*):\d+:(?!(?:\d+:)? warning: )"
)


class Candidate(NamedTuple):
    parts: Sequence[Path]  # The sources, starting with the entry point if that is known.
    built: Program | CompileError | MissingToolError
    # The sources that did not compile, by name. A program may have been built without them.
    broken: Mapping[str, CompileError] = {}

    @property
    def language(self) -> Language:
        language = language_of_all(self.parts)
        assert language
        return language


def _name_of(source: Path, build: Build) -> str:
    return str(source).removeprefix(f"{build.home}/")


def _errors_by_source(error: CompileError, names: Sequence[str]) -> dict[str, CompileError]:
    """For each file with an error, the compiler's message from that file's first error on."""
    language, text = language_of(Path(names[0])), "\n".join(error.lines())
    errors: dict[str, CompileError] = {}
    if language and language.family in _MANY_FILES_AT_ONCE:
        for place in _ERROR_PLACE.finditer(text):
            # Go gives paths relative to the module, which may be in a subdirectory.
            file = place["file"]
            in_module = (name for name in names if name.endswith(f"/{file}"))
            name = file if file in names else next(in_module, file)
            if name not in errors and language_of(Path(name)) == language:
                errors[name] = CompileError(text[place.start() :])
    return errors or {names[0]: error}


def _built(parts: Sequence[Path], build: Build) -> Candidate:
    try:
        return Candidate(parts, build_program(parts, build))
    except MissingToolError as error:
        return Candidate(parts, error)
    except CompileError as error:
        names = [_name_of(part, build) for part in parts]
        return Candidate(parts, error, _errors_by_source(error, names))


def _joined(errors: Sequence[CompileError]) -> CompileError:
    joined = CompileError("\n".join(map(str, errors)))
    joined.encoding_fault = next(filter(None, (each.encoding_fault for each in errors)), "")
    return joined


def _mentioning_main(sources: Sequence[Path]) -> list[Path]:
    """An entry point in a compiled language has the word "main". Zeros are dropped for UTF-16."""
    return [each for each in sources if b"main" in each.read_bytes().replace(b"\0", b"")]


def _rust_entry_points(sources: Sequence[Path]) -> list[Path]:
    """A module that only mentions "main" would fail to compile alone, though it has no error."""
    defining = [each for each in sources if re.search(rb"\bfn\s+main\b", each.read_bytes())]
    return defining or _mentioning_main(sources)


def _nearest_first(start: Path, sources: Iterable[Path]) -> list[Path]:
    """The other sources, sorted by how far their directory is from that of `start`."""
    others = (each for each in sources if each != start)
    return sorted(others, key=lambda each: len({*each.parents} ^ {*start.parents}))


def _native(sources: Sequence[Path], build: Build) -> Iterator[Candidate]:
    """C and C++: all files as one program, or else each main with the files that it needs."""
    together, with_main = _built(sources, build), _mentioning_main(sources)
    if not isinstance(together.built, CompileError) or len(sources) == len(with_main) == 1:
        yield together
        return
    if len(sources) > _MOST_COMPILED_APART:
        raise UserError(f"its {len(sources)} files of C and C++ are not one program")
    objects: dict[Path, Object] = {}
    errors: dict[Path, CompileError] = {}
    for source in sources:
        try:
            objects[source] = compile_object(source, build)
        except CompileError as error:
            errors[source] = error
    broken = {_name_of(source, build): error for source, error in errors.items()}
    parts = {source: each for source, each in objects.items() if not each.has_main}
    for start in (each for each in objects.values() if each.has_main):
        # If a file has two versions, as in v1/ and v2/, the version nearer to the main is used.
        spare: dict[tuple[str, frozenset[bytes]], Object] = {}
        for source in _nearest_first(start.source, parts):
            spare.setdefault((source.name, parts[source].defines), parts[source])
        for chosen in completions([start], list(spare.values())):
            names = [each.source for each in chosen]
            try:
                yield Candidate(names, linked(chosen, build), broken)
            except CompileError as error:  # The missing function may be in a broken file.
                unlinked = {_name_of(start.source, build): error}
                yield Candidate(names, _joined([*errors.values(), error]), broken | unlinked)
    # A broken file counts as a program if it mentions "main", or if no other file has a main.
    for source, failure in errors.items():
        if source in with_main or parts == objects:
            yield Candidate([source], failure, {_name_of(source, build): failure} | broken)


def _blames(error: CompileError, source: Path) -> bool:
    place = re.compile(rf"(?!\s|Note: |.*: warning: ).*(?<![\w.-]){re.escape(source.name)}[:)]")
    return any(map(place.match, error.lines()))


def _without_the_broken(start: Path, others: Sequence[Path], build: Build) -> Candidate:
    """Leaves out the files that the compiler blames, since the program may not need them."""
    candidate = _built([start, *others], build)
    if not isinstance(error := candidate.built, CompileError):
        return candidate
    if not (blamed := [each for each in others if _blames(error, each)]):
        return candidate
    # If two versions of a file are both blamed, as in v1/ and v2/, the nearer version stays.
    nearest = {each.name: each for each in reversed([start, *blamed])}
    if twins := [each for each in blamed if each != nearest[each.name]]:
        return _without_the_broken(start, [each for each in others if each not in twins], build)
    later = _without_the_broken(start, [each for each in others if each not in blamed], build)
    broken = dict(candidate.broken)
    broken |= {name: each for name, each in later.broken.items() if name not in broken}
    if isinstance(later.built, CompileError):
        return Candidate(candidate.parts, _joined([error, later.built]), broken)
    return later._replace(broken=broken)


def _of_packages(sources: Sequence[Path], family: str, build: Build) -> Iterator[Candidate]:
    """Java and Kotlin compile all files together. Go compiles the files of one directory."""
    sources = [each for each in sources if each.name != "module-info.java"]
    waiting = _mentioning_main(sources)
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
            program = _built(whole.parts, build._replace(entry=entry)).built
            yield Candidate(parts, program, whole.broken)


def _in_order_of_trying(tree: Tree) -> list[Path]:
    """The sources, with the likeliest entry points first so that full marks are found sooner.

    Empty files are skipped, and so are duplicates within one directory.
    """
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
        else:  # Rust and the scripting languages find the other files through their imports.
            starts = _rust_entry_points(sources) if family == "rust" else sources
            yield from (_built([source], build) for source in starts)


def code_without_main(tree: Tree, entry_points: Sequence[str]) -> list[str]:
    """The code in languages in which no program was found, such as a lone Java class or header."""
    families = dict.fromkeys(tree.code, "native")
    families |= {name: each.family for name in tree.sources if (each := language_of(Path(name)))}
    tried = {families[name] for name in entry_points}
    untried = [name for name, family in families.items() if family not in tried]
    return [name for name in untried if tree.code[name].read_bytes().strip()]

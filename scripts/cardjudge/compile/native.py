"""C and C++. The cache's key is the preprocessor's output, so the compiler finds the headers."""

import os
import re
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from cardjudge.compile.build import Build
from cardjudge.compile.cache import Reading, cached, digest, newest_build
from cardjudge.compile.compiler import CompilerFailedError, run_compiler
from cardjudge.compile.languages import BUILT_IN, Language, compiler_of
from cardjudge.console import note
from cardjudge.errors import CompileError
from cardjudge.files import stamp_of
from cardjudge.model import Program
from cardjudge.processes import meanwhile
from cardjudge.toolchain import words_of

_HERE = Path(__file__).parent
_EVERYTHING = _HERE / "everything.hpp"
# They choose the compiler's tools and libraries, which the preprocessor's output does not show.
_VARIABLES = ("LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH")
_PREPROCESS = ("-E", "-dD", "-w")  # With the macros, which also tell compilers apart.
_ENTERED_FILE = re.compile(rb'\n# 1 "((?:[^"\\\n]|\\.)*)"')
_WORKING_FOLDER = re.compile(rb'\n# 1 ".*//"')  # What -g adds.
_TAKES_NEXT_WORD = ("-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros")
# These make the compiler read no file but through the preprocessor. Any other flag, such as a
# library, an object or @FILE, may read one that the key does not cover.
_READS_NO_FILE = re.compile(
    r"-(?:[DUIOgm]|i(?:system|quote|dirafter|nclude|macros)|std=|stdlib=|static|pedantic|pthread"
    r"|pipe$|lm$|w$|W(?![alp],)|f(?!plugin|.*profile|.*module|.*list=))"
)
_STARTS_WITH_EVERYTHING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s|//(?:[^\n\\]|\\(?![ \t]*\r?\n))*\n|/\*(?s:.*?)\*/)*+"  # Comments.
    rb"#[ \t]*include[ \t]*<bits/stdc\+\+\.h>"
)


def _files_in(preprocessed: bytes) -> set[Path]:
    """Their names are written as C strings."""
    names = (name.decode("unicode_escape") for name in set(_ENTERED_FILE.findall(preprocessed)))
    return {Path(os.fsdecode(name.encode("latin-1"))) for name in names}


def _key(command: Sequence[str], *contents: bytes) -> str:
    tools = [stamp_of(command[0]), *map(os.environ.get, _VARIABLES)]
    return digest([command, tools], *contents)


def _may_read_files(flags: Sequence[str]) -> bool:
    return any(
        not _READS_NO_FILE.match(flag) and before not in _TAKES_NEXT_WORD
        for before, flag in zip(["", *flags], flags, strict=False)
    )


def _part(command: list[str], kind: str, source: Path, name: str, *, bare: bool) -> Path:
    """Compile a file of ours into `name`. Any folder in which it reads the same shares it."""

    def read() -> Reading:
        asking = [*command, *_PREPROCESS, "-x", kind, str(source)]
        try:  # g++ can follow the includes without expanding the macros, in a third of the time.
            text = run_compiler([*asking, "-fdirectives-only"], bare=bare).output
        except CompilerFailedError:
            text = run_compiler(asking, bare=bare).output
        return Reading(_key(asking, _WORKING_FOLDER.sub(b"", text, 1)), _files_in(text))

    def make(folder: Path) -> str:
        if kind == "c++-header":
            note("precompiling <bits/stdc++.h>, once for these flags")
        (copy := folder / source.name).write_bytes(source.read_bytes())
        run_compiler([*command, "-c", "-x", kind, str(copy), "-o", str(folder / name)], bare=bare)
        return ""

    return cached(digest([command, source]), read, make).folder / name


def _may_use_precompiled(command: list[str], sources: Sequence[Path]) -> bool:
    """Anything before <bits/stdc++.h> could change what that means."""
    if any(flag.startswith(("-inc", "-imac", "@")) or os.path.isfile(flag) for flag in command[1:]):
        return False
    return all(_STARTS_WITH_EVERYTHING.match(source.read_bytes()) for source in sources)


def _with_precompiled(
    command: list[str], build: Build, compile_with: Callable[[Path | None], Program]
) -> Program:
    """`compile_with` gets the header to include."""
    command = [flag for flag in command if not flag.startswith(("-l", "-L", "-Wl,", "-static"))]
    name = digest([command, _EVERYTHING])
    known = {} if build.precompiled is None else build.precompiled
    if name in known:
        return compile_with(known[name])

    def precompile() -> Path | None:
        product, bare = f"{_EVERYTHING.name}.gch", build.as_online_judge
        try:
            compiled = _part(command, "c++-header", _EVERYTHING, product, bare=bare)
            known[name] = compiled.with_suffix("")
        except CompileError:
            known[name] = None  # The source's own compile says what is wrong.
        return known[name]

    # Last time's header is nearly always right, so the compile starts while that is checked.
    guess = (folder := newest_build(name)) and folder / _EVERYTHING.name
    with meanwhile(precompile) as checked:
        try:
            if guess and (program := compile_with(guess)) and guess == checked():
                return program
        except CompileError:
            if guess == checked():
                raise
        return compile_with(checked())


def _read_program(command: list[str], header: Path | None, build: Build) -> tuple[bytes, bool]:
    """The preprocessor's output, and whether it shows all that the compiler would read."""
    readable = [header.parent] if header else []
    with tempfile.TemporaryDirectory() as scratch:
        try:
            asking = [*command, *_PREPROCESS, "-fpch-preprocess"]
            text = build.run(asking, Path(scratch), *readable).output
        except CompilerFailedError as error:
            return error.output, False
    # It only names a precompiled header, and leaves the assembler's includes to the assembler.
    compiled_headers = text.count(b"#pragma GCC pch_preprocess")
    uses_only_ours = compiled_headers == 0 or (compiled_headers == 1 and header is not None)
    return text, uses_only_ours and b"incbin" not in text and b".include" not in text


@cache
def _has_static_libraries(compiler: tuple[str, ...], kind: str) -> bool:
    libraries = ["libc.a"] if kind == "c" else ["libc.a", "libstdc++.a"]
    places = (run_compiler([*compiler, f"-print-file-name={name}"]).output for name in libraries)
    return all(map(os.path.isabs, places))


def _can_be_static(compiler: list[str], flags: list[str], kind: str) -> bool:
    """Not with a sanitizer, or with a library that may only be there as a shared one."""
    if any(flag.startswith(("-fsanitize", "-l", "@")) or ".so" in flag for flag in flags):
        return False
    return _has_static_libraries(tuple(compiler), kind)


def standard_command(*, is_c: bool) -> list[str]:
    """The compiler with the flags of an online judge, and none of the person's."""
    language = BUILT_IN["c" if is_c else "cpp"]
    return [*compiler_of(language), *language.compile, *language.release, "-pthread"]


def compile_native(sources: list[Path], language: Language, build: Build) -> Program:
    compiler, kind = compiler_of(language), "c" if language.name == "c" else "c++"
    flags = [*language.compile, *(language.debug if build.debug else language.release), "-pthread"]
    flags += [f"-I{folder.absolute()}" for folder in build.include]
    own = [*language.flags, *words_of("CFLAGS" if kind == "c" else "CXXFLAGS")]
    if build.as_online_judge:
        own = []
    objects = []
    if build.debug:
        objects.append(_part(compiler, "c", _HERE / "debug_support.c", "debug.o", bare=True))
    linking = ["-lm", *map(str, objects)]
    if build.static and _can_be_static(compiler, [*flags, *own], kind):
        linking.append("-static")
    elif not (own or build.debug) and Path(compiler[0]).with_name("ld.gold").exists():
        linking.append("-fuse-ld=gold")  # It saves a tenth of the time from an edit to a verdict.

    def compile_with(header: Path | None) -> Program:
        command = [*compiler, *flags, *(["-include", str(header)] if header else []), *build.flags]
        # The person's flags come last, so that theirs win and their libraries follow the sources.
        command += ["-x", kind, *map(str, sources), "-x", "none", *own]

        def read() -> Reading:
            text, is_whole = _read_program(command, header, build)
            files = {*sources, *_files_in(text)}
            if not is_whole or _may_read_files(own):
                return Reading(None, files | set(map(Path, filter(os.path.isfile, own))))
            return Reading(_key(command, text), files)

        def make(folder: Path) -> str:
            output = ["-fdiagnostics-color=always", "-o", str(folder / "program")]
            readable = (part.parent for part in filter(None, (header, *objects)))
            return build.run([*command, *linking, *output], folder, *readable).messages

        # With the sources' comments and layout, since the warnings quote them.
        name = digest([*command, *linking], *map(Path.read_bytes, sources))
        folder, messages, reads = cached(name, read, make)
        return Program([str(folder / "program")], [folder], reads=reads, warnings=messages)

    if kind == "c++" and _may_use_precompiled([*compiler, *flags, *own], sources):
        return _with_precompiled([*compiler, *flags, *own], build, compile_with)
    return compile_with(None)

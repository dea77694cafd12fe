"""Building C and C++.

The cache key is made from the preprocessor's output, so it covers every included header without our
having to search for them.
"""

import os
import re
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardjudge.base.model import Program
from cardjudge.compile.build import Build
from cardjudge.compile.cache import BuildInputs, cached, digest
from cardjudge.compile.compiler import CompilerFailedError, run_compiler
from cardjudge.compile.debugging import debug_flags_and_objects
from cardjudge.compile.languages import OLD_C_FLAGS, Language, compiler_of, with_standard_flags
from cardjudge.compile.parts import (
    PREPROCESS,
    compiler_cache_key,
    files_in,
    known_flags,
    our_headers,
    without_working_folder,
)
from cardjudge.compile.precompiled import may_use_precompiled, with_precompiled
from cardjudge.engine.toolchain import words_of

_TAKES_NEXT_WORD = ("-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros")
# With these flags, every file that the compiler reads shows in the preprocessor's output. Any other
# argument, such as a library, an object or @FILE, may read a file that the cache key misses.
_READS_NO_FILE = re.compile(
    r"-(?:[DUIOgm]|i(?:system|quote|dirafter|nclude|macros)|std=|stdlib=|static|pedantic|pthread"
    r"|pipe$|lm$|w$|W(?![alp],)|f(?!plugin|.*profile|.*module|.*list=))"
)


def _may_read_files(flags: Sequence[str]) -> bool:
    return any(
        not _READS_NO_FILE.match(flag) and before not in _TAKES_NEXT_WORD
        for before, flag in zip(["", *flags], flags, strict=False)
    )


def _preprocess(
    command: list[str], header: Path | None, readable: Sequence[Path], build: Build
) -> tuple[bytes, bool]:
    """Return the preprocessor's output, and whether it covers all that the compiler would read."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            preprocessing = [*command, *PREPROCESS, "-fpch-preprocess"]
            text = build.run(preprocessing, Path(scratch), *readable).output
        except CompilerFailedError as error:
            return error.output, False
    # The output lacks the contents of precompiled headers, and of files that the assembler
    # includes.
    compiled_headers = text.count(b"#pragma GCC pch_preprocess")
    uses_only_ours = compiled_headers == 0 or (compiled_headers == 1 and header is not None)
    return text, uses_only_ours and b"incbin" not in text and b".include" not in text


@cache
def _has_static_libraries(compiler: tuple[str, ...], kind: str) -> bool:
    libraries = ["libc.a"] if kind == "c" else ["libc.a", "libstdc++.a"]
    places = (run_compiler([*compiler, f"-print-file-name={name}"]).output for name in libraries)
    return all(map(os.path.isabs, places))


def _can_be_static(compiler: list[str], flags: list[str], kind: str) -> bool:
    """Whether -static will work. It will not with a sanitizer, and may not with extra libraries.

    An extra library may be installed only as a shared library.
    """
    if any(
        flag.startswith(("-fsanitize", "-l", "@", "-stdlib")) or ".so" in flag for flag in flags
    ):
        return False
    return _has_static_libraries(tuple(compiler), kind)


def _linking_flags(
    compiler: list[str], kind: str, user_flags: list[str], build: Build
) -> list[str]:
    if sys.platform == "darwin":
        # macOS caps the stack's resource limit at 64 MiB, but the linker can set up to 512 MiB.
        return ["-Wl,-stack_size,0x20000000"]
    if build.debug:
        return ["-ldl"]
    if build.static and _can_be_static(compiler, [*compiler, *user_flags], kind):
        return ["-static"]
    if not user_flags and Path(compiler[0]).with_name("ld.gold").exists():
        return ["-fuse-ld=gold"]  # It saves a tenth of the time from an edit to a verdict.
    return []


def standard_command(*, is_c: bool) -> list[str]:
    """Return the compiler command with an online judge's flags, and without the user's flags."""
    language = with_standard_flags("c" if is_c else "cpp")
    fallback = f"-idirafter{our_headers('fallback')}"
    return [*compiler_of(language), *language.compile, *language.release, "-pthread", fallback]


def compile_native(sources: list[Path], language: Language, build: Build) -> Program:
    compiler, kind = compiler_of(language), "c" if language.name == "c" else "c++"
    flags = [*language.compile, *(language.debug if build.debug else language.release), "-pthread"]
    if kind == "c":
        flags += known_flags(compiler, kind, OLD_C_FLAGS)
    flags += [f"-I{folder.absolute()}" for folder in build.include]
    user_flags = [*language.flags, *words_of("CFLAGS" if kind == "c" else "CXXFLAGS")]
    if build.as_online_judge:
        user_flags = []
    objects, readable = list(build.objects), [our_headers("fallback")]
    if build.debug:
        checks, debug_objects = debug_flags_and_objects(compiler)
        flags += checks
        objects += debug_objects
        readable.append(our_headers("checked"))
    readable += [part.parent for part in objects]
    linking = ["-lm", *map(str, objects), *_linking_flags(compiler, kind, user_flags, build)]
    # The user's flags come last, so that they override ours and their libraries follow the sources.
    last = [*user_flags, f"-idirafter{our_headers('fallback')}"]

    def compile_with(header: Path | None) -> Program:
        command = [*compiler, *flags, *(["-include", str(header)] if header else []), *build.flags]
        command += ["-x", kind, *map(str, sources), "-x", "none", *last]
        needed = [*readable, header.parent] if header else readable

        def read() -> BuildInputs:
            text, is_complete = _preprocess(command, header, needed, build)
            text = without_working_folder(text)
            files = {*sources, *files_in(text)}
            if not is_complete or _may_read_files(user_flags):
                return BuildInputs(None, files | set(map(Path, filter(os.path.isfile, user_flags))))
            return BuildInputs(compiler_cache_key(command, text), files)

        def make(folder: Path) -> str:
            output = ["-fdiagnostics-color=always", "-o", str(folder / "program")]
            return build.run([*command, *linking, *output], folder, *needed).messages

        # Hash the raw sources, with comments and spacing, because the cached warnings quote them.
        name = digest([*command, *linking], *map(Path.read_bytes, sources))
        folder, messages, reads = cached(name, read, make)
        return Program(
            [str(folder / "program")], [folder], compiler[0], reads=reads, warnings=messages
        )

    if kind == "c++" and may_use_precompiled([*compiler, *flags, *user_flags], sources):
        return with_precompiled([*compiler, *flags, *last], build, compile_with)
    return compile_with(None)

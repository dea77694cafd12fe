"""Cache keys for C and C++, and the support files that we add to C and C++ programs."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardjudge.base.console import note
from cardjudge.base.files import stamp_of
from cardjudge.compile.cache import BuildInputs, cached, digest
from cardjudge.compile.compiler import CompilerFailedError, run_compiler
from cardjudge.compile.staging import stage

HERE = Path(__file__).resolve().parent  # Resolved, because the path goes into cache keys.
# These variables select the compiler's tools and libraries, which preprocessing does not show.
_VARIABLES = ("LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH")
PREPROCESS = ("-E", "-dD", "-w")  # -dD keeps the macros, which also tell compilers apart.
_ENTERED_FILE = re.compile(rb'\n# 1 "((?:[^"\\\n]|\\.)*)"')
_WORKING_FOLDER = re.compile(rb'\n# 1 ".*//"')


def without_working_folder(preprocessed: bytes) -> bytes:
    """Remove the line marker in which GCC names the working directory under -g.

    The directory is not an input. As one, it would change with every file that is saved in it.
    """
    return _WORKING_FOLDER.sub(b"", preprocessed, count=1)


def files_in(preprocessed: bytes) -> set[Path]:
    """Return the files named in the preprocessor's line markers, which escape them as C strings."""
    names = (name.decode("unicode_escape") for name in set(_ENTERED_FILE.findall(preprocessed)))
    return {Path(os.fsdecode(name.encode("latin-1"))) for name in names}


def compiler_cache_key(command: Sequence[str], *contents: bytes) -> str:
    tools = [stamp_of(command[0]), *map(os.environ.get, _VARIABLES)]
    return digest([command, tools], *contents)


def compile_support_file(
    command: list[str], kind: str, source: Path, name: str, *, bare: bool
) -> Path:
    """Compile one of our support files to a file called `name` in the cache, and return its path.

    The working directory is left out of the cache key, so runs from different directories share the
    result as long as the preprocessor's output is the same.
    """

    def read() -> BuildInputs:
        query = [*command, *PREPROCESS, "-x", kind, str(source)]
        try:  # g++ can follow the includes without expanding the macros, in a third of the time.
            text = run_compiler([*query, "-fdirectives-only"], bare=bare).output
        except CompilerFailedError:
            text = run_compiler(query, bare=bare).output
        text = without_working_folder(text)
        files = files_in(text)
        # clang rejects a precompiled header if the timestamp of any of its files has changed.
        stamps = " ".join(map(stamp_of, sorted(files - {source}))).encode()
        return BuildInputs(compiler_cache_key(query, text, stamps), files)

    def make(folder: Path) -> str:
        if kind == "c++-header":
            note("precompiling <bits/stdc++.h>, once for these flags")
        (copy := folder / source.name).write_bytes(source.read_bytes())
        run_compiler(
            [*command, "-c", "-x", kind, str(copy), "-o", str(folder / name)],
            bare=bare,
        )
        return ""

    return cached(digest([command, source]), read, make).folder / name


def known_flags(compiler: Sequence[str], kind: str, flags: Sequence[str]) -> list[str]:
    """Return the flags that the compiler accepts without a warning. The answer is cached."""
    query = [*compiler, "-Werror", "-fsyntax-only", "-x", kind, os.devnull]

    def is_known(flag: str) -> bool:
        try:
            return not run_compiler([*query, flag]).messages
        except CompilerFailedError:
            return False

    key = compiler_cache_key([*query, *flags])
    answer = cached(key, lambda: BuildInputs(key), lambda _: " ".join(filter(is_known, flags)))
    return answer.messages.split()


@cache
def our_headers(name: str) -> Path:
    """Copy our header directory `name` to the cache, where sandboxes see it. Return the copy."""
    folder = HERE / name
    return stage({str(path.relative_to(folder)): path for path in folder.rglob("*.h*")})

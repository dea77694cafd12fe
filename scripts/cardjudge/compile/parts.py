"""Keys from the preprocessor's output, and the files of ours that go into C and C++ programs."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardjudge.base.console import note
from cardjudge.base.files import stamp_of
from cardjudge.compile.cache import Reading, cached, digest
from cardjudge.compile.compiler import CompilerFailedError, run_compiler
from cardjudge.compile.staging import stage

HERE = Path(__file__).resolve().parent  # However Python was led here, since it goes into keys.
# They choose the compiler's tools and libraries, which the preprocessor's output does not show.
_VARIABLES = ("LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH")
PREPROCESS = ("-E", "-dD", "-w")  # With the macros, which also tell compilers apart.
_ENTERED_FILE = re.compile(rb'\n# 1 "((?:[^"\\\n]|\\.)*)"')
_WORKING_FOLDER = re.compile(rb'\n# 1 ".*//"')  # What -g adds.


def files_in(preprocessed: bytes) -> set[Path]:
    """Their names are written as C strings."""
    names = (name.decode("unicode_escape") for name in set(_ENTERED_FILE.findall(preprocessed)))
    return {Path(os.fsdecode(name.encode("latin-1"))) for name in names}


def key_of(command: Sequence[str], *contents: bytes) -> str:
    tools = [stamp_of(command[0]), *map(os.environ.get, _VARIABLES)]
    return digest([command, tools], *contents)


def compiled_part(command: list[str], kind: str, source: Path, name: str, *, bare: bool) -> Path:
    """Compile a file of ours into `name`. Any folder in which it reads the same shares it."""

    def read() -> Reading:
        asking = [*command, *PREPROCESS, "-x", kind, str(source)]
        try:  # g++ can follow the includes without expanding the macros, in a third of the time.
            text = run_compiler([*asking, "-fdirectives-only"], bare=bare).output
        except CompilerFailedError:
            text = run_compiler(asking, bare=bare).output
        files = files_in(text)
        # clang refuses a precompiled header once one of its files has so much as been touched.
        stamps = " ".join(map(stamp_of, sorted(files - {source}))).encode()
        return Reading(key_of(asking, _WORKING_FOLDER.sub(b"", text, count=1), stamps), files)

    def make(folder: Path) -> str:
        if kind == "c++-header":
            note("precompiling <bits/stdc++.h>, once for these flags")
        (copy := folder / source.name).write_bytes(source.read_bytes())
        run_compiler([*command, "-c", "-x", kind, str(copy), "-o", str(folder / name)], bare=bare)
        return ""

    return cached(digest([command, source]), read, make).folder / name


def known_flags(compiler: Sequence[str], kind: str, flags: Sequence[str]) -> list[str]:
    """The flags that the compiler takes without a warning. It is asked once, and then cached."""
    asking = [*compiler, "-Werror", "-fsyntax-only", "-x", kind, os.devnull]

    def is_known(flag: str) -> bool:
        try:
            return not run_compiler([*asking, flag]).messages
        except CompilerFailedError:
            return False

    key = key_of([*asking, *flags])
    answer = cached(key, lambda: Reading(key), lambda _: " ".join(filter(is_known, flags)))
    return answer.messages.split()


@cache
def our_headers(name: str) -> Path:
    """A copy of one of our folders of headers in the cache, where a sandbox can see it too."""
    folder = HERE / name
    return stage({str(path.relative_to(folder)): path for path in folder.rglob("*.h*")})

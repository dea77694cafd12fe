"""What --debug adds to C and C++, as far as the compiler has it."""

from pathlib import Path

from cardjudge.base.console import note
from cardjudge.base.errors import CompileError
from cardjudge.compile.cache import Reading, cached
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.parts import HERE, compiled_part, key_of, our_headers

_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_TRAPS = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")  # These need no library.


def _has_sanitizers(compiler: list[str]) -> bool:
    """Their libraries are a separate package for some compilers, and absent for others."""
    key = key_of([*compiler, *_SANITIZERS])

    def make(folder: Path) -> str:
        (source := folder / "probe.c").write_text("int main(void) { return 0; }")
        run_compiler([*compiler, *_SANITIZERS, "-x", "c", str(source), "-o", str(folder / "probe")])
        return ""

    try:
        cached(key, lambda: Reading(key), make)
    except CompileError:
        return False
    return True


def debugging_aids(compiler: list[str]) -> tuple[list[str], list[Path]]:
    """The flags of the checks that this compiler has, and our objects to link."""
    sources, checks = ["debug_streams.c", "debug_findings.c"], _SANITIZERS
    if not _has_sanitizers(compiler):
        note("this compiler has no sanitizer libraries, so --debug finds less and names no line")
        sources, checks = sources[:1], _TRAPS
    objects = [compiled_part(compiler, "c", HERE / name, "part.o", bare=True) for name in sources]
    return [*checks, f"-isystem{our_headers('checked')}"], objects

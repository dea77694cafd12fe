"""The checks that --debug adds to C and C++ programs, where the compiler supports them."""

from pathlib import Path

from cardjudge.base.console import note
from cardjudge.base.errors import CompileError
from cardjudge.compile.cache import BuildInputs, cached
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.parts import HERE, compile_support_file, compiler_cache_key, our_headers

_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_TRAPS = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")  # These need no library.


def _probe_sanitizers(compiler: list[str]) -> bool:
    """Build a tiny program with the sanitizers, and return whether that worked.

    Some compilers have the sanitizer libraries in a separate package, and some have none.
    """
    key = compiler_cache_key([*compiler, *_SANITIZERS])

    def make(folder: Path) -> str:
        (source := folder / "probe.c").write_text("int main(void) { return 0; }")
        run_compiler([*compiler, *_SANITIZERS, "-x", "c", str(source), "-o", str(folder / "probe")])
        return ""

    try:
        cached(key, lambda: BuildInputs(key), make)
    except CompileError:
        return False
    return True


def debug_flags_and_objects(compiler: list[str]) -> tuple[list[str], list[Path]]:
    """Return the flags for the checks that this compiler supports, and the objects to link."""
    sources, checks = ["debug_streams.c", "debug_findings.c"], _SANITIZERS
    if not _probe_sanitizers(compiler):
        note("this compiler has no sanitizer libraries, so --debug finds less and names no line")
        sources, checks = sources[:1], _TRAPS
    objects = [
        compile_support_file(compiler, "c", HERE / name, "part.o", bare=True) for name in sources
    ]
    return [*checks, f"-isystem{our_headers('checked')}"], objects

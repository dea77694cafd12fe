"""The checks that --debug adds to C and C++ programs, where the compiler supports them."""

import time
from pathlib import Path
from subprocess import DEVNULL, TimeoutExpired

from cardjudge.base.console import note
from cardjudge.base.environment import program_environment
from cardjudge.base.errors import CompileError
from cardjudge.base.processes import child
from cardjudge.compile.cache import BuildInputs, cached
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.parts import HERE, compile_support_file, compiler_cache_key, our_headers

_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_TRAPS = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")  # These need no library.
# As in a real program, leaks are not checked. That check fails under a debugger or a tracer.
_PROBE = """const char* __asan_default_options(void) { return "detect_leaks=0"; }
int main(void) { return 0; }"""
PROBE_SECONDS = 10


class _ProbeFailedError(Exception):
    """The probe did not exit with status 0."""


def sanitizer_fault(compiler: list[str]) -> str:
    """Build and run an empty program with the sanitizers. Return what went wrong, or "".

    Some compilers have no sanitizer libraries. On some versions of macOS, AddressSanitizer hangs
    before main. A hang is slow to find, so it is cached as a success is. The key has the date,
    because an update of the system can bring or cure a hang without changing the compiler's file.
    """
    key = compiler_cache_key([*compiler, *_SANITIZERS, time.strftime("%Y-%m-%d")])

    def make(folder: Path) -> str:
        (source := folder / "probe.c").write_text(_PROBE)
        probe = str(folder / "probe")
        run_compiler([*compiler, *_SANITIZERS, "-x", "c", str(source), "-o", probe])
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
        with child([probe], own_group=True, env=program_environment(), **streams) as process:
            try:
                if process.wait(PROBE_SECONDS) != 0:
                    raise _ProbeFailedError
            except TimeoutExpired:
                return f"an empty program with sanitizers did not end in {PROBE_SECONDS} s"
        return ""

    try:
        return cached(key, lambda: BuildInputs(key), make).messages
    except CompileError:
        return "this compiler has no sanitizer libraries"
    except _ProbeFailedError:
        return "an empty program with sanitizers fails here"


def debug_flags_and_objects(compiler: list[str]) -> tuple[list[str], list[Path]]:
    """Return the flags for the checks that this compiler supports, and the objects to link."""
    sources, checks = ["debug_streams.c", "debug_findings.c"], _SANITIZERS
    if fault := sanitizer_fault(compiler):
        note(f"{fault}, so --debug finds less and names no line")
        sources, checks = sources[:1], _TRAPS
    objects = [
        compile_support_file(compiler, "c", HERE / name, "part.o", bare=True) for name in sources
    ]
    return [*checks, f"-isystem{our_headers('checked')}"], objects

"""The input and output validators of an exported package, as self-contained programs."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.places import PROBLEMS
from cardjudge.bundle import cpp, python
from cardjudge.compile.languages import language_of
from cardjudge.problem.loading import Problem

Files = dict[str, bytes]

_COMPILERS = {"c": ("cc -O2 -std=gnu17", ".c"), "cpp": ("c++ -O2 -std=gnu++20", ".cpp")}
_READS_WHOLE_LINES = """import io
import sys

text = sys.stdin.buffer.read()
if not text.endswith(b"\\n"):
    print("expected at least one line, and a newline after the last")
    sys.exit(43)
sys.stdin = io.TextIOWrapper(io.BytesIO(text))
"""


def safe_file_name(name: str) -> str:
    """Replace characters that the package format forbids in file names, and limit the length."""
    return re.sub(r"^[.-]|[^a-zA-Z0-9_.-]", "_", name)[:200]


def _language_name(source: Path) -> str:
    return language.name if (language := language_of(source)) else ""


def self_contained_source(source: Path, include: Sequence[Path]) -> bytes:
    """Return the source with its local headers or modules inlined, if it is C, C++ or Python."""
    if _language_name(source) in _COMPILERS:
        return cpp.bundle(source, include)
    return python.bundle(source) if _language_name(source) == "python" else source.read_bytes()


def _files_and_build_line(source: Path, name: str, include: Sequence[Path]) -> tuple[Files, str]:
    """Return the source files, and the shell line that builds the program `name` from them."""
    language = _language_name(source)
    if language == "python":
        return {f"{name}.py": python.bundle(source)}, f"cp {name}.py {name} && chmod +x {name}\n"
    if language not in _COMPILERS:
        raise UserError(f"{shown(source)}: a package's {name} must be C, C++ or Python")
    compiler, ending = _COMPILERS[language]
    return {
        name + ending: self_contained_source(source, include)
    }, f"{compiler} {name}{ending} -o {name} -lm\n"


def _with_scripts(folder: str, parts: list[tuple[Files, str]], run: str) -> Files:
    files = {name: content for sources, _ in parts for name, content in sources.items()}
    build = '#!/bin/sh\nset -e\ncd "$(dirname "$0")"\n' + "".join(line for _, line in parts)
    files |= {"build": build.encode(), "run": run.encode()}
    return {f"{folder}/{name}": content for name, content in files.items()}


def output_validator(problem: Problem, include: Sequence[Path], *, legacy: bool) -> Files:
    folder = "output_validators/validator" if legacy else "output_validator"
    options = problem.options
    jury = {"checker": options.checker, "interactor": options.interactor}
    parts = [
        _files_and_build_line(each.source, role, include)
        for role, each in jury.items()
        if each and each.source
    ]
    if not parts:
        return {}
    if options.protocol == "icpc":
        if options.full_points or len(parts) > 1:
            raise UserError(
                "a package cannot express full_points, or both a checker and an interactor, under "
                "the icpc protocol"
            )
        return {f"{folder}/{name}": content for name, content in parts[0][0].items()}
    adapter = Path(__file__).with_name("testlib_adapter.sh").read_text()
    return _with_scripts(
        folder, parts, adapter.replace("@FULL_POINTS@", repr(options.full_points or 0))
    )


def input_validator(problem: Problem, include: Sequence[Path], *, whole_lines: bool) -> Files:
    """Return the files of the package's input validator.

    It is made from the problem's validate.* or, failing that, from the reference: an input is valid
    if that program succeeds on it. With neither, at most the final newline is checked.
    `whole_lines` says that every test's input ends with a newline.
    """
    source = problem.source("validate") or (
        None if problem.options.interactor else problem.source("reference")
    )
    if not source:
        note("the package's input validator checks only line endings; add a validate.py for more")
        preamble = _READS_WHOLE_LINES if whole_lines else "import sys\n"
        script = f"#!/usr/bin/env python3\n{preamble}sys.exit(42)\n"
        return {"input_validators/validate.py": script.encode()}
    if _language_name(source) == "python":
        # A reference built on common/plain.py accepts --validate, and reads only the strict form.
        is_strict = PROBLEMS / "common" / "plain.py" in python.modules_of(source)
        preamble = _READS_WHOLE_LINES if whole_lines and is_strict else "import sys\n"
        if is_strict or python.has_constant(source, "--validate"):
            validating = f'{preamble}sys.argv.append("--validate")\n'
            return {"input_validators/validate.py": python.bundle(source, validating)}
    run = (
        '#!/bin/sh\n"$(dirname "$0")/check" >/dev/null\ncase $? in 0 | 42) exit 42 ;; '
        "esac\nexit 43\n"
    )
    return _with_scripts(
        "input_validators/validate", [_files_and_build_line(source, "check", include)], run
    )

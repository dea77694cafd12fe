"""Advice for a source that does not compile, where the cause may lie outside the source."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.places import config_file
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.staging import Staged
from cardjudge.engine.toolchain import gcc_install_command

# How GCC, clang and rustc name a file that they cannot open.
_UNOPENED = re.compile(
    r"error: (?:couldn't read )?[`']?(.+?)[`']?(?:: No such file or directory| file not found)"
)


def withheld_file_advice(first_error: str, staged: Staged) -> str:
    """If the compiler missed a file that exists outside the sandbox, say how to pass the file."""
    if not (found := _UNOPENED.search(first_error)):
        return ""
    for path in sorted(staged.withheld | staged.originals):
        if found[1] == str(path):  # An absolute path leads to the original, and not to its copy.
            return f"the sandbox withheld {shown(path)}; to pass it, include it by a relative path"
        if path in staged.withheld and path.name == found[1].rpartition("/")[2]:
            return (
                f"the sandbox withheld {shown(path)}, as it does every file but a header or a "
                f"module; to pass it, copy it to {path.stem}.inc and include that"
            )
    return ""


def _maker(compiler: Sequence[str]) -> str:
    """Return "clang", "GCC" or "". The name does not tell: on macOS, `g++` is clang."""
    try:
        macros = run_compiler([*compiler, "-E", "-dM", "-x", "c++", os.devnull]).output
    except (CompileError, UserError, OSError):
        return ""
    if b"#define __clang__ " in macros:  # clang defines GCC's macro too.
        return "clang"
    return "GCC" if b"#define __GNUC__ " in macros else ""


def _installed_gcc() -> str:
    """Return the name of GCC's C++ compiler in PATH, or "". Homebrew's is named like g++-15."""
    numbered = {path.name for folder in os.get_exec_path() for path in Path(folder).glob("g++-??")}
    names = ["g++", *sorted(numbered, reverse=True)]
    return next((name for name in names if _maker([name]) == "GCC"), "")


def gcc_advice(compiler: Sequence[str]) -> str:
    """If the C++ compiler is clang, say how to use GCC, whose extensions many solutions need."""
    if _maker(compiler) != "clang":
        return ""
    setting = f"under [languages.cpp] in {shown(config_file())}"
    if name := _installed_gcc():
        steps = f'put compiler = "{name}" {setting}'
    else:
        name = '"g++-N", with its version for N,' if sys.platform == "darwin" else '"g++"'
        steps = f"run '{gcc_install_command()}', and put compiler = {name} {setting}"
    return f"this compiler is clang, but online judges use GCC; if the code needs GCC, {steps}"

"""Turning a person's C, C++ or Python source into a command, through a compile cache."""

import hashlib
import json
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardjudge.build import locked
from cardjudge.cli import UserError, shown
from cardjudge.places import build_folder
from cardjudge.toolchain import require_compiler, words_of

LANGUAGES = {
    ".c": "C",
    ".py": "Python",
    ".py3": "Python",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", ".C"), "C++"),
}
_COMPILE_SECONDS = 120
_SEARCH_PATH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")


class CompileError(Exception):
    """The message is the compiler's."""

    def first_error(self) -> str:
        lines = str(self).splitlines() or ["the compiler failed without a message"]
        return next((line for line in lines if re.search("[Ee]rror|undefined", line)), lines[0])


@contextmanager
def must_compile(name: str) -> Iterator[None]:
    """For a program that is not on trial, such as a generator, a compile error is bad input."""
    try:
        yield
    except CompileError as error:
        raise UserError(f"{name} does not compile: {error.first_error()}") from None


def compiler_for(*, is_c: bool) -> list[str]:
    """The compiler, and then the standard, for a person's own code."""
    variable, standard = ("CC", "-std=gnu17") if is_c else ("CXX", "-std=gnu++20")
    return [*require_compiler(variable), standard]


def check_source(path: Path, *, is_class: bool = False) -> None:
    if not path.is_file():
        raise UserError(f"{shown(path)}: {'not a file' if path.exists() else 'no such file'}")
    if not is_class and path.suffix not in LANGUAGES and not os.access(path, os.X_OK):
        raise UserError(f"{shown(path)}: expected a .c, .cpp or .py file, or an executable")


def command_for(path: Path, include_folders: Sequence[Path] = ()) -> list[str]:
    check_source(path)
    if path.suffix not in LANGUAGES:
        return [str(path.absolute())]
    return command_for_sources([path], include_folders)


def command_for_class(path: Path, driver: Path, include_folders: Sequence[Path]) -> list[str]:
    """A TopCoder class, inside its problem's driver."""
    return command_for_sources([driver], include_folders, [f'-DTOPCODER_CLASS="{path.absolute()}"'])


def command_for_tool(path: Path, role: str, include_folders: Sequence[Path] = ()) -> list[str]:
    with must_compile(f"the {role}"):
        return command_for(path, include_folders)


def command_for_sources(
    sources: list[Path], include_folders: Sequence[Path] = (), flags: Sequence[str] = ()
) -> list[str]:
    """Take one Python file, or any number of C and C++ files that make one program."""
    languages = {LANGUAGES[source.suffix] for source in sources}
    if languages == {"Python"}:
        _check_python_syntax(sources[0])
        return [sys.executable, "-B", str(sources[0].absolute())]
    is_c = "C++" not in languages
    command = [*compiler_for(is_c=is_c), "-O2", "-DONLINE_JUDGE", *flags]
    if is_c:
        command += ["-Wno-error=implicit-function-declaration", *words_of("CFLAGS")]
    else:
        command += words_of("CXXFLAGS")
    command += [f"-I{folder.absolute()}" for folder in include_folders]
    command += [str(source.absolute()) for source in sources]
    return [str(_cached_program(command))]


def _check_python_syntax(source: Path) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source.read_bytes(), shown(source), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError(f"{shown(source)}: {type(error).__name__}: {error}") from None


def run_compiler(command: list[str], folder: Path | None = None) -> str:
    """Return what it prints to standard output, or raise CompileError."""
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_COMPILE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise CompileError(f"error: compiling took more than {_COMPILE_SECONDS} s") from None
    if result.returncode != 0:
        raise CompileError(result.stderr.decode(errors="replace"))
    return os.fsdecode(result.stdout)


def prerequisites(make_rules: str) -> list[str]:
    """The files in what a compiler prints for -M."""
    words = re.findall(r"(?:\\[ #]|[^ \n])+", make_rules.replace("\\\n", " "))
    names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
    return [name for name in names if not name.endswith(".o:")]


def _digest(paths: list[str]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        content = Path(path).read_bytes() if os.path.isfile(path) else os.urandom(16)
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:24]


def _static_flags(command: list[str]) -> list[str]:
    """Static linking halves the cost of starting a program, but sanitizers cannot do it."""
    if any(word.startswith("-fsanitize") for word in command):
        return []
    libraries = ["libc.a"] if "-std=gnu17" in command else ["libc.a", "libstdc++.a"]
    places = (run_compiler([*command, f"-print-file-name={name}"]) for name in libraries)
    return ["-static"] if all(os.path.isabs(place) for place in places) else []


def _cached_program(command: list[str]) -> Path:
    """Keep one program for each command line, named after the contents of all that it read."""
    search_paths = [os.environ.get(name) for name in _SEARCH_PATH_VARIABLES]
    key = json.dumps([command, os.stat(command[0]).st_mtime_ns, search_paths])
    folder = build_folder() / "cache" / hashlib.sha256(key.encode()).hexdigest()[:24]
    listing = folder / "files.json"
    with locked(folder):
        if listing.exists():
            program = folder / f"program-{_digest(json.loads(listing.read_text()))}"
            if program.exists():
                return program
        listing.unlink(missing_ok=True)
        files = prerequisites(run_compiler([*command, "-M"]))
        program = folder / f"program-{_digest(files)}"
        for outdated in folder.glob("program-*"):
            outdated.unlink()
        run_compiler([*command, *_static_flags(command), "-pthread", "-o", str(program), "-lm"])
        (folder / "files.new").write_text(json.dumps(files))
        (folder / "files.new").replace(listing)
        return program

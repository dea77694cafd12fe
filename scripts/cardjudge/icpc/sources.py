"""A package's programs, each of which is one file or a folder of them."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.compiler import CompileError, run_compiler
from cardjudge.compiling.entry_points import UnclearProgramError, program_among
from cardjudge.compiling.languages import Language, MissingToolError, language_named, language_of
from cardjudge.compiling.programs import compile_program


class UnsupportedProgramError(Exception):
    """The message says why the program cannot be built or run here."""


class Runnable(NamedTuple):
    command: list[str]
    files: Path  # The file, or the folder, that its working folder must hold.


def entries_of(folder: Path) -> list[Path]:
    """Without hidden files, such as .gitkeep."""
    entries = folder.iterdir() if folder.is_dir() else []
    return sorted(path for path in entries if not path.name.startswith("."))


def _script(path: Path) -> list[str]:
    path.chmod(0o755)
    with path.open("rb") as file:
        return [str(path)] if file.read(4).startswith((b"#!", b"\x7fELF")) else ["sh", str(path)]


def _by_its_scripts(program: Path, scratch: Path) -> Runnable:
    copy = Path(tempfile.mkdtemp(dir=scratch))
    shutil.copytree(program, copy, dirs_exist_ok=True, copy_function=shutil.copy)
    for path in (copy, *copy.rglob("*")):
        path.chmod(path.stat().st_mode | 0o200)
    if (copy / "build").is_file():
        run_compiler(_script(copy / "build"), copy)
    if not (copy / "run").is_file():
        raise CompileError("error: its build script made no file named run")
    return Runnable(_script(copy / "run"), copy)


def _language(files: list[Path], name: str | None) -> Language:
    if name:
        try:
            return language_named(name)
        except UserError:
            raise UnsupportedProgramError(f"the language {name} is not in our table") from None
    found = {language.name: language for language in map(language_of, files) if language}
    if "cpp" in found:
        found.pop("c", None)
    if len(found) != 1:
        endings = ", ".join(sorted({path.suffix or path.name for path in files})) or "no files"
        raise UnsupportedProgramError(f"no one language of our table fits it ({endings})")
    return found.popitem()[1]


def _sources(files: list[Path], language: Language, entry: str | None) -> list[Path]:
    """With the one that starts the program first."""
    sources = [
        path for path in files if (own := language_of(path)) and own.family == language.family
    ] or files
    if language.family in ("native", "java", "kotlin", "go") or len(sources) == 1:
        return sources
    for name in [entry] if entry else ["__main__", "main"]:
        for path in sources:
            if Path(name).name in (path.name, path.stem):
                return list(dict.fromkeys([path, *sources]))
    if entry:
        raise CompileError(f"error: the entrypoint {entry} is none of its files")
    try:
        return program_among(sources)
    except UnclearProgramError:
        raise UnsupportedProgramError("it has several sources and no entry point") from None


def prepare(
    program: Path,
    scratch: Path,
    memory_mib: float = 2048,
    language: str | None = None,
    entry: str | None = None,
) -> Runnable:
    """Raise CompileError or UnsupportedProgramError."""
    program = program.absolute()
    if (program / "build").is_file() or (program / "run").is_file():
        return _by_its_scripts(program, scratch)
    files = sorted(filter(Path.is_file, program.rglob("[!.]*"))) if program.is_dir() else [program]
    own = _language(files, language)
    sources = _sources(files, own, entry)
    first_line = sources[0].read_bytes().partition(b"\n")[0]
    if (
        not language
        and first_line.startswith(b"#!")
        and (b"python2" in first_line or b"pypy2" in first_line)
    ):
        raise UnsupportedProgramError("it has a python2 shebang")
    if own.family == "java" and not entry and len(sources) > 1 and (program / "Main.java").exists():
        entry = "Main"
    home = program if program.is_dir() else None
    build = Build(memory_mib=memory_mib, language=own.name, entry=entry, home=home)
    try:
        return Runnable(compile_program(sources, build).command, program)
    except MissingToolError as error:
        raise UnsupportedProgramError(str(error)) from None

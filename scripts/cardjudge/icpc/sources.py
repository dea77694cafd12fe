"""Builds a package's programs. Each program is a single file or a directory of files."""

import re
import shutil
import tempfile
from pathlib import Path

from cardjudge.base.errors import CompileError, MissingToolError, UserError
from cardjudge.base.model import Program
from cardjudge.compile.build import Build
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.languages import Language, language_named, language_of
from cardjudge.compile.program import build_program
from cardjudge.icpc.entry_points import entry_point_candidates


class UnsupportedProgramError(Exception):
    """The message says why the program cannot be built or run here."""


def entries_of(folder: Path) -> list[Path]:
    """Return the directory's sorted entries, without hidden files, or [] if it does not exist."""
    entries = folder.iterdir() if folder.is_dir() else []
    return sorted(path for path in entries if not path.name.startswith("."))


def _prepare_script(path: Path) -> list[str]:
    """Make the script executable, and return the command that runs it."""
    path.chmod(0o755)
    with path.open("rb") as file:
        return [str(path)] if file.read(4).startswith((b"#!", b"\x7fELF")) else ["sh", str(path)]


def _build_with_scripts(program: Path, scratch: Path) -> Program:
    copy = Path(tempfile.mkdtemp(dir=scratch))
    shutil.copytree(program, copy, dirs_exist_ok=True, copy_function=shutil.copy)
    for path in (copy, *copy.rglob("*")):
        path.chmod(path.stat().st_mode | 0o200)
    if (copy / "build").is_file():
        run_compiler(_prepare_script(copy / "build"), copy)
    if not (copy / "run").is_file():
        raise CompileError("error: its build script made no file named run")
    return Program(_prepare_script(copy / "run"), files=(copy,))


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
    """Return the files to compile or run. If the language needs an entry file, it comes first."""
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
    starts = entry_point_candidates(sources, language.family)
    if len(starts) != 1 or starts[0].stem.lower().startswith("test"):
        raise UnsupportedProgramError("it has several sources and no entry point")
    return list(dict.fromkeys([starts[0], *sources]))


def build_packaged(path: Path, build: Build, scratch: Path) -> Program:
    """Detect a program's language and sources, and build it.

    Raises CompileError or UnsupportedProgramError.
    """
    path = path.absolute()
    if (path / "build").is_file() or (path / "run").is_file():
        return _build_with_scripts(path, scratch)
    files = sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]
    language = _language(files, build.language)
    sources = _sources(files, language, build.entry)
    if not build.language and re.match(rb"#!.*(python2|pypy2)", sources[0].read_bytes()):
        raise UnsupportedProgramError("it has a python2 shebang")
    if language.family == "java" and len(sources) > 1 and (path / "Main.java").exists():
        build = build._replace(entry=build.entry or "Main")
    build = build._replace(language=language.name, home=path if path.is_dir() else None)
    try:
        return build_program(sources, build)._replace(files=(path,))
    except MissingToolError as error:
        raise UnsupportedProgramError(str(error)) from None

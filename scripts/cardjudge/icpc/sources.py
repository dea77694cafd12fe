"""A package's programs, each of which is one file or a folder of them."""

from pathlib import Path

LANGUAGES = {".c": "C", ".py": "Python", ".cpp": "C++", ".cc": "C++"}


class UnsupportedProgramError(Exception):
    """The message names what the program has that cannot be built or run here."""


def entries_of(folder: Path) -> list[Path]:
    """Without hidden files, such as .gitkeep."""
    entries = folder.iterdir() if folder.is_dir() else []
    return sorted(path for path in entries if not path.name.startswith("."))


def sources_of(program: Path) -> list[Path]:
    """Return the C and C++ files to compile, or the one Python file to run."""
    if (program / "build").is_file() or (program / "run").is_file():
        raise UnsupportedProgramError("a build or run script")
    files = sorted(program.rglob("[!.]*")) if program.is_dir() else [program]
    sources = [path for path in files if path.suffix in LANGUAGES]
    scripts = [path for path in sources if LANGUAGES[path.suffix] == "Python"]
    if not sources:
        raise UnsupportedProgramError("a language other than C, C++ and Python 3")
    if not scripts:
        return sources
    if len(sources) > 1:
        scripts = [path for path in scripts if path.name in ("__main__.py", "main.py")]
        if not scripts:
            raise UnsupportedProgramError("several sources and no __main__.py")
    first_line = scripts[0].read_bytes().partition(b"\n")[0]
    if first_line.startswith(b"#!") and (b"python2" in first_line or b"pypy2" in first_line):
        raise UnsupportedProgramError("a python2 shebang")
    return scripts[:1]

"""Staging: copying a program's files to a directory in the cache that has no other files."""

import os
import re
import sys
import warnings
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cardjudge.compile.cache import BuildInputs, cached, digest
from cardjudge.compile.languages import HEADER_ENDINGS, language_of

# C's #include "NAME", and Rust's include_str!("NAME") and the like.
_INCLUDE = re.compile(r'(?:#\s*include|\binclude(?:_str|_bytes)?!\s*\()\s*"([^"\n]+)"')
_MODULE_FILES = (".py", ".js", ".cjs", ".mjs", ".json")
_MODULES = {
    ".rs": re.compile(r"\bmod\s+(\w+)\s*;"),
    ".js": re.compile(r"""(?:require\s*\(|from|import)\s*['"](\.\.?/[^'"]+?)(?:\.[cm]?js)?['"]"""),
}


class Staged(NamedTuple):
    """A source that was copied for the sandbox, with its headers and modules."""

    source: Path  # The source's copy.
    home: Path  # The directory with all the copies.
    originals: frozenset[Path]
    withheld: frozenset[Path]  # Files that the sources name, but that were not copied.


def stage(files: Mapping[str, Path | bytes]) -> Path:
    """Write the files, given by relative path, to a directory in the cache, and return it.

    The same files give the same directory, so duplicate submissions are compiled only once.
    """
    contents, modes = {}, {}
    for name, file in sorted(files.items()):
        contents[name] = file.read_bytes() if isinstance(file, Path) else file
        modes[name] = 0o755 if isinstance(file, Path) and os.access(file, os.X_OK) else 0o644

    def make(folder: Path) -> str:
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            (folder / name).chmod(modes[name])
        return ""

    key = digest(modes, *contents.values())
    return cached(key, lambda: BuildInputs(key), make).folder


def _imports_in(source: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of leading dots and the name's parts for each import in a Python source.

    For example, `from ..a import b` yields (2, ["a", "b"]).
    """
    import ast  # Imported late, because most runs do not need it and start faster.

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Compiling or running the source will report the error.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            yield from ((node.level, [*package, alias.name]) for alias in node.names)


def _python_files_named_by(source: Path, top: Path) -> Iterator[Path]:
    for dots, parts in _imports_in(source):
        if not dots and parts[0] in sys.stdlib_module_names:
            continue  # The standard library takes precedence over a file of the same name.
        folder = source.parent.joinpath(*[".."] * (dots - 1)) if dots else top
        for part in parts:
            yield folder / f"{part}.py"
            folder /= part
            # Take the whole package, because __all__ or importlib may load any of its modules.
            if os.path.isfile(folder / "__init__.py"):
                yield from folder.rglob("*.py")


def dependencies_of(source: Path, top: Path | None = None) -> Iterator[Path]:
    """Yield the paths that a source may include or import, whether or not they exist.

    `top` is the directory of the program's entry point, where Python looks for modules.
    """
    if (language := language_of(source)) and language.family == "python":
        yield from _python_files_named_by(source, top or source.parent)
        return
    text = source.read_text(errors="replace")
    yield from (source.parent / name for name in _INCLUDE.findall(text))
    ending = ".js" if source.suffix in (".mjs", ".cjs") else source.suffix.lower()
    endings = (source.suffix, ending, "/mod.rs" if ending == ".rs" else "")
    for name in _MODULES[ending].findall(text) if ending in _MODULES else []:
        yield from (source.parent / f"{name}{each}" for each in endings)


def stage_with_dependencies(source: Path, others: Collection[Path]) -> Staged:
    """Stage a source with the headers and modules that it uses, directly or indirectly.

    Other files are withheld, because they may be answers. So are the files in `others`, such as
    other students' sources.
    """
    source = Path(os.path.normpath(source.absolute()))
    found, withheld = [source], set()
    excluded = {path.resolve() for path in others}
    code_endings = (*HEADER_ENDINGS, source.suffix, *_MODULE_FILES)
    for path in found:
        for named in map(Path, map(os.path.normpath, dependencies_of(path, source.parent))):
            if named in found or not os.path.isfile(named):
                continue
            if named.suffix in code_endings and named.resolve() not in excluded:
                found.append(named)
            else:
                withheld.add(named)
    top = os.path.commonpath([path.parent for path in found])
    home = stage({os.path.relpath(path, top): path for path in found})
    return Staged(home / os.path.relpath(source, top), home, frozenset(found), frozenset(withheld))

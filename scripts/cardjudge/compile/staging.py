"""Copies of a program's own files, in a folder that holds nobody else's."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from cardjudge.compile.cache import Reading, cached, digest
from cardjudge.compile.languages import HEADER_ENDINGS

_HEADER = re.compile(r'#\s*include\s*"([^"\n]+)"')
_MODULES = {
    ".py": re.compile(r"\b(?:from\s+([\w.]+)\s+)?import\s+\(?([\w., ]+|\*)"),
    ".rs": re.compile(r"\bmod\s+(\w+)\s*;()"),
    ".js": re.compile(
        r"""(?:require\s*\(|from|import)\s*['"](\.\.?/[^'"]+?)(?:\.[cm]?js)?['"]()"""
    ),
}


def stage(files: Mapping[str, Path | bytes]) -> Path:
    """The folder is named after the contents, so the same work is compiled only once."""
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
    return cached(key, lambda: Reading(key), make).folder


def named_by(source: Path) -> Iterator[Path]:
    """The files that a source seems to include or import, whether or not they exist."""
    text = source.read_text(errors="replace")
    yield from (source.parent / name for name in _HEADER.findall(text))
    ending = ".js" if source.suffix in (".mjs", ".cjs") else source.suffix.lower()
    for first, others in _MODULES[ending].findall(text) if ending in _MODULES else []:
        names = [f"{first}.{name}" for name in re.findall(r"[\w.]+", others)]
        for name in (first, *names):
            stem = source.parent / (name.replace(".", "/").strip("/") if ending == ".py" else name)
            endings = (source.suffix, ending, "/__init__.py", "/mod.rs")
            yield from (Path(f"{stem}{each}") for each in endings)


def stage_with_its_own(
    source: Path, others: Collection[Path]
) -> tuple[Path, Path, frozenset[Path]]:
    """Copy a source, and the headers and modules that it names but for `others`.

    Returns the source's copy, the folder of all the copies, and the originals.
    """
    source = Path(os.path.normpath(source.absolute()))
    found, strangers = [source], {path.resolve() for path in others}
    for path in found:
        for named in map(Path, map(os.path.normpath, named_by(path))):
            is_code = named.suffix in (*HEADER_ENDINGS, source.suffix) and os.path.isfile(named)
            if is_code and named not in found and named.resolve() not in strangers:
                found.append(named)
    top = os.path.commonpath([path.parent for path in found])
    home = stage({os.path.relpath(path, top): path for path in found})
    return home / os.path.relpath(source, top), home, frozenset(found)

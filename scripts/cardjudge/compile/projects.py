"""Adapting a language's commands to a project, such as a Go module or a Cargo package.

The project's build scripts are never run.
"""

import os
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from cardjudge.compile.compiler import CompilerFailedError, run_compiler
from cardjudge.compile.languages import (
    Language,
    Words,
    compiler_of,
    compiler_version,
    edition_flag,
    language_named,
)

# What a compiler or a runtime reads besides the sources and their headers.
PROJECT_FILES = ("go.mod", "go.sum", "Cargo.toml", "package.json", "*.jar")

_GO_VERSION = re.compile(rb"(?m)^go[ \t]+1\.(\d+)\S*")
_GO_MODULE = (
    "sh", "-c", 'cd "$0" && exec "$@"', "{folder_of_start}",
    "env", "GO111MODULE=on", "GOFLAGS=", "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off",
    "{tool}", "build", "-buildmode=exe", "{flags}", "-o", "{program}",
)  # fmt: skip
# Builds the library crate, and then the program. $0 is the edition flag, and $1 to $3 are the
# library's name, source and output directory. The rest is the command that compiles the program.
_WITH_RUST_LIBRARY = (
    'name=$1 source=$2 to=$3; shift 3; "$1" "$0" -O --crate-type=rlib --crate-name="$name" '
    '--out-dir="$to" "$source" && exec "$@" --extern "$name=$to/lib$name.rlib"'
)
_RELATIVE_IMPORT = re.compile(rb"(?m)^[ \t]*from[ \t]+(\.+)")


def _parents_within(start: Path, home: Path) -> list[Path]:
    """Return the parent directories of `start`, from the nearest up to `home`."""
    return [folder for folder in start.parents if folder.is_relative_to(home)]


def _folder_with(name: str, start: Path, home: Path) -> Path | None:
    return next((each for each in _parents_within(start, home) if (each / name).is_file()), None)


def _replaced(command: Words, word: str, *words: str) -> list[str]:
    return [new for old in command for new in (words if old == word else [old])]


def _installed_go() -> int:
    """Return the minor version of the installed Go, such as 19 for Go 1.19, or 0 if unknown."""
    return int(found[1]) if (found := re.search(r"go1\.(\d+)", compiler_version("go"))) else 0


def for_installed_go(manifest: bytes) -> bytes:
    """Return go.mod without its toolchain line, and asking for no newer Go than is installed.

    go.mod records whichever Go version wrote it, in a form that an older Go may reject.
    """
    manifest = re.sub(rb"(?m)^toolchain[ \t].*", b"", manifest)
    return _GO_VERSION.sub(lambda found: b"go 1.%d" % min(int(found[1]), _installed_go()), manifest)


def _for_go(language: Language, sources: Sequence[Path], home: Path) -> Language:
    if not _folder_with("go.mod", sources[0], home):
        return language
    command = _replaced(_GO_MODULE, "{folder_of_start}", str(sources[0].parent))
    return language._replace(compile=[*command, *(f"./{source.name}" for source in sources)])


def _cargo_table(manifest: Path, name: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(table := tomllib.loads(manifest.read_text("utf-8-sig")).get(name), dict):
            return table
    return {}


@cache
def _rustc_accepts(flag: str) -> bool:
    try:
        run_compiler([*compiler_of(language_named("rust")), flag, "--print=cfg"])
    except CompilerFailedError:
        return False
    return True


def _for_rust(language: Language, sources: Sequence[Path], home: Path) -> Language:
    if not (folder := _folder_with("Cargo.toml", sources[0], home)):
        return language
    package, library = (_cargo_table(folder / "Cargo.toml", name) for name in ("package", "lib"))
    edition = f"--edition={package.get('edition')}"
    if not re.fullmatch(r"--edition=\d+", edition) or not _rustc_accepts(edition):
        edition = edition_flag(language)
    command = _replaced(language.compile, edition_flag(language), edition)
    name = re.sub(r"\W", "_", str(library.get("name", package.get("name"))))
    source = Path(os.path.normpath(folder / str(library.get("path", "src/lib.rs"))))
    if source.is_relative_to(home) and source.is_file() and source != sources[0]:
        command = ["sh", "-c", _WITH_RUST_LIBRARY, edition, name, str(source), "{folder}", *command]
    return language._replace(compile=command)


def _for_jvm(language: Language, sources: Sequence[Path], home: Path) -> Language:
    jars = list(map(str, sorted(home.rglob("*.jar"))))
    # Resources are next to the sources or, for Maven and Gradle, in a resources/ directory.
    folders = _parents_within(sources[0], home)
    resources = filter(Path.is_dir, [*folders, *(folder / "resources" for folder in folders)])
    class_path = ":".join(["{program}", *jars, *map(str, resources)])
    command = language.compile
    if jars and language.family == "java":
        command = _replaced(command, "{folder}", ":".join(jars))
    elif jars:
        command = [*command, "-cp", ":".join(jars)]
    return language._replace(compile=command, run=_replaced(language.run, "{program}", class_path))


def _for_python(language: Language, sources: Sequence[Path], home: Path) -> Language:
    """Let modules be imported by their paths from the project's directory, as PyCharm does."""
    start, run = sources[0], language.run
    source_folder, *outer = _parents_within(start, home)
    if not outer:
        return language
    # A module with relative imports works only when started as part of its package, with -m.
    dots = max(map(len, _RELATIVE_IMPORT.findall(start.read_bytes())), default=0)
    roots = [folder for folder in outer[dots - 1 :] if not (folder / "__init__.py").exists()]
    if dots and roots:
        module = ".".join(start.relative_to(roots[0]).with_suffix("").parts)
        run, outer = _replaced(run, "{main}", "-m", module), [*roots, source_folder]
    return language._replace(run=["env", f"PYTHONPATH={':'.join(map(str, outer))}", *run])


_BY_FAMILY = {
    "go": _for_go,
    "rust": _for_rust,
    "java": _for_jvm,
    "kotlin": _for_jvm,
    "python": _for_python,
}


def for_project(language: Language, sources: Sequence[Path], home: Path) -> Language:
    """Return the language with its commands adapted to the project in the directory `home`.

    All the sources are under `home`, and the first is the entry point.
    """
    change = _BY_FAMILY.get(language.family)
    return change(language, sources, home) if change else language

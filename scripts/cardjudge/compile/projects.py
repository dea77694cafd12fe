"""What a project's layout changes in a language's commands. No build script is run."""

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
# Its arguments are three for the library, and then the command for the program.
_WITH_RUST_LIBRARY = (
    'name=$1 source=$2 to=$3; shift 3; "$1" "$0" -O --crate-type=rlib --crate-name="$name" '
    '--out-dir="$to" "$source" && exec "$@" --extern "$name=$to/lib$name.rlib"'
)
_RELATIVE_IMPORT = re.compile(rb"(?m)^[ \t]*from[ \t]+(\.+)")


def _folders_up(start: Path, home: Path) -> list[Path]:
    """The nearest first."""
    return [folder for folder in start.parents if folder.is_relative_to(home)]


def _folder_with(name: str, start: Path, home: Path) -> Path | None:
    return next((each for each in _folders_up(start, home) if (each / name).is_file()), None)


def _replaced(command: Words, word: str, *words: str) -> list[str]:
    return [new for old in command for new in (words if old == word else [old])]


def _installed_go() -> int:
    """19 for Go 1.19."""
    return int(found[1]) if (found := re.search(r"go1\.(\d+)", compiler_version("go"))) else 0


def for_installed_go(manifest: bytes) -> bytes:
    """go.mod names the version that happened to write it, in a form that an older one refuses."""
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
def _rustc_takes(flag: str) -> bool:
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
    if not re.fullmatch(r"--edition=\d+", edition) or not _rustc_takes(edition):
        edition = "--edition=2021"
    command = _replaced(language.compile, "--edition=2021", edition)
    name = re.sub(r"\W", "_", str(library.get("name", package.get("name"))))
    source = Path(os.path.normpath(folder / str(library.get("path", "src/lib.rs"))))
    if source.is_relative_to(home) and source.is_file() and source != sources[0]:
        command = ["sh", "-c", _WITH_RUST_LIBRARY, edition, name, str(source), "{folder}", *command]
    return language._replace(compile=command)


def _for_jvm(language: Language, sources: Sequence[Path], home: Path) -> Language:
    jars = list(map(str, sorted(home.rglob("*.jar"))))
    # Resources lie beside the sources or, for Maven and Gradle, in a folder of that name.
    folders = _folders_up(sources[0], home)
    resources = filter(Path.is_dir, [*folders, *(folder / "resources" for folder in folders)])
    class_path = ":".join(["{program}", *jars, *map(str, resources)])
    command = language.compile
    if jars and language.family == "java":
        command = _replaced(command, "{folder}", ":".join(jars))
    elif jars:
        command = [*command, "-cp", ":".join(jars)]
    return language._replace(compile=command, run=_replaced(language.run, "{program}", class_path))


def _for_python(language: Language, sources: Sequence[Path], home: Path) -> Language:
    """As in PyCharm, a module may be imported by its path from the project's folder."""
    start, run = sources[0], language.run
    own, *outer = _folders_up(start, home)
    if not outer:
        return language
    # A module that imports its neighbours with a dot can only be started as part of its package.
    dots = max(map(len, _RELATIVE_IMPORT.findall(start.read_bytes())), default=0)
    roots = [folder for folder in outer[dots - 1 :] if not (folder / "__init__.py").exists()]
    if dots and roots:
        module = ".".join(start.relative_to(roots[0]).with_suffix("").parts)
        run, outer = _replaced(run, "{main}", "-m", module), [*roots, own]
    return language._replace(run=["env", f"PYTHONPATH={':'.join(map(str, outer))}", *run])


_BY_FAMILY = {
    "go": _for_go,
    "rust": _for_rust,
    "java": _for_jvm,
    "kotlin": _for_jvm,
    "python": _for_python,
}


def for_project(language: Language, sources: Sequence[Path], home: Path) -> Language:
    """The first source starts the program, and all lie in `home`."""
    change = _BY_FAMILY.get(language.family)
    return change(language, sources, home) if change else language

"""Work that may well run on its student's machine, but cannot here. It gets no zero."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from cardjudge.compile.entry_points import Source
from cardjudge.compile.projects import asks_for_newer_go, cargo_table
from cardjudge.mark.handin import HandIn

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2")
_OTHER_LANGUAGES = (
    ".cs", ".dart", ".hs", ".ipynb", ".lua", ".pas", ".php", ".rb", ".scala", ".swift", ".ts",
)  # fmt: skip
_ONLY_WINDOWS = re.compile(r"(?i:<(?:windows|conio|tchar|intrin)\.h>)|\b\w*(?:scanf|gets|open)_s\b")
_COMMON_PACKAGES = {
    "matplotlib",
    "networkx",
    "numpy",
    "pandas",
    "scipy",
    "sortedcontainers",
    "sympy",
}
_IMPORT = re.compile(r"(?m)^\s*(?:from|import)\s+(?:static\s+)?(\w+)(\.\w+)?")
_WAY_UP = re.compile(r"""(?m)^(?!.*\b(?:include|require|import|from)\b).*["']\.\./([^"'\n]+)""")


def unreadable_work(hand_in: HandIn) -> str:
    """For work in which no source was found."""
    for name in hand_in.files:
        if name.lower().endswith(_OTHER_ARCHIVES):
            return f"{name} is packed in a format that is not opened here; unpack it"
        if name.lower().endswith(_OTHER_LANGUAGES):
            return f"{name} is in a language that is not set up here"
    return ""


def _files_called(hand_in: HandIn, pattern: str) -> list[Path]:
    return [file for name, file in hand_in.files.items() if re.fullmatch(pattern, Path(name).name)]


def _text_of(hand_in: HandIn, pattern: str) -> str:
    return "\n".join(file.read_text(errors="replace") for file in _files_called(hand_in, pattern))


def before_compiling(hand_in: HandIn, sources: Sequence[Source], family: str) -> Iterator[str]:
    """What may be the cause of a compile error."""
    text = "\n".join(source.text for source in sources)
    if family == "native":
        if found := _ONLY_WINDOWS.search(text):
            yield f"it uses {found[0]}, which only Windows has"
        if {".c", ".cpp"} <= {source.path.suffix for source in sources}:
            yield "it has both C and C++, which are all compiled as C++ here"
    elif family == "rust":
        for manifest in _files_called(hand_in, r"Cargo\.toml"):
            for crate in cargo_table(manifest, "dependencies"):
                yield f"it needs the crate {crate}, which is not fetched here"
        if _files_called(hand_in, r"build\.rs"):
            yield "it has a build script, which is not run here"
    elif family == "go":
        manifest_text = _text_of(hand_in, r"go\.mod")
        if re.search(r"(?m)^require\b", manifest_text):
            yield "its go.mod requires modules, which are not fetched here"
        if asks_for_newer_go(manifest_text.encode()):
            yield "its go.mod asks for a newer Go than is installed here"
    elif family in ("java", "kotlin"):
        declared = _text_of(hand_in, r"pom\.xml|build\.gradle(?:\.kts)?")
        for package in map("".join, _IMPORT.findall(text)):
            if package in declared and not re.search(rf"package\s+{package}\b", text):
                yield f"it needs the library {package}, which is not fetched here"
        if family == "java" and re.search(r"\bvoid\s+main\s*\(\s*\)", text):
            yield "its main has no parameters, which only the newest Java allows"


def before_running(hand_in: HandIn, sources: Sequence[Source], family: str) -> Iterator[str]:
    """What may be the cause of failing every test."""
    text = "\n".join(source.text for source in sources)
    own = {Path(part).stem for name in hand_in.files for part in Path(name).parts}
    if family == "python":
        declared = _text_of(hand_in, r"requirements\.txt|pyproject\.toml").lower()
        for package, _ in _IMPORT.findall(text):
            is_known = package in _COMMON_PACKAGES or package.lower() in declared
            is_missing = package not in own and package != "__main__" and not find_spec(package)
            if is_missing and (is_known or hand_in.has_environment):
                yield f"it imports {package}, which is not installed here"
    elif family == "script" and "node_modules" not in own:
        with suppress(ValueError, AttributeError, TypeError):
            for package in json.loads(_text_of(hand_in, r"package\.json")).get("dependencies", ()):
                yield f"it needs the package {package}, which is not fetched here"
    for path in _WAY_UP.findall(text):
        if Path(path).stem in own:
            yield f"it reads ../{path}, but runs here in a folder with nothing above it"

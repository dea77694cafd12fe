"""Which of several sources could start a program."""

import ast
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.compile.jvm import code_in
from cardjudge.compile.languages import language_of
from cardjudge.compile.staging import named_in

_MAIN = {
    "native": r"(?m)(?:^|\b(?:int|signed|void|auto|int32_t)\s+)main\s*\([^;{}]*\{",
    "java": r"\bvoid\s+main\s*\(",
    "kotlin": r"\bfun\s+main\s*\(",
    "rust": r"\bfn\s+main\s*\(",
    "go": r"\bfunc\s+main\s*\(",
}
_USED_CLASS = re.compile(r"\b(?:new|extends)\s+(\w+)|\b(\w+)\s*\.")
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Pass)
# Warnings about somebody's source, when it is only looked at.
warnings.filterwarnings("ignore", module="<unknown>")


class Source(NamedTuple):
    path: Path  # As its owner calls it. The file itself may lie elsewhere.
    text: str
    family: str  # Empty for a file in no language, such as a header.


def read_source(path: Path, file: Path) -> Source:
    family = ""
    if language := language_of(path):
        family = language.name if language.family == "own" else language.family
    return Source(path, file.read_text("utf-8-sig", errors="replace"), family)


def _only_defines(python: str) -> bool:
    try:
        statements = ast.parse(python).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not any(
        isinstance(node, ast.Call)
        for statement in statements
        if not isinstance(statement, _DEFINITIONS)
        for node in ast.walk(statement)
    )


def could_start(source: Source) -> bool:
    if pattern := _MAIN.get(source.family):
        return bool(re.search(pattern, code_in(source.text)))
    if not source.family or source.path.name == "__init__.py" or not source.text.strip():
        return False
    return source.family != "python" or not _only_defines(source.text)


def names_used_by(sources: Sequence[Source]) -> set[str]:
    """The names of the files that the sources include, import or take a class from."""
    used = set()
    for source in sources:
        names = {path.name for path in named_in(source.text, source.path)}
        if source.family == "java":
            classes = _USED_CLASS.findall(code_in(source.text))
            names = {f"{made or called}.java" for made, called in classes}
        used |= names - {source.path.name}
    return used


def starts_among(sources: Sequence[Source]) -> list[Source]:
    """One that another uses is only a part, even if it can also be started to try it out."""
    starts, used = list(filter(could_start, sources)), names_used_by(sources)
    # A main.py that another file imports may still be what is meant.
    usual = ("main", "__main__", "solution")
    unused = [
        each for each in starts if each.path.name not in used or each.path.stem.lower() in usual
    ]
    return unused or starts

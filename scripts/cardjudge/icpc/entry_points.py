"""Finds the entry point of a program with several source files, if the package names none."""

import ast
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from cardjudge.compile.jvm import code_of
from cardjudge.compile.staging import dependencies_of

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Pass)
# Silence the warnings that ast.parse gives about the submissions that it inspects.
warnings.filterwarnings("ignore", module="<unknown>")


def _has_only_definitions(python: bytes) -> bool:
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


def _could_start(source: Path, family: str) -> bool:
    content = source.read_bytes()
    if family == "rust":
        return bool(re.search(r"\bfn\s+main\s*\(", code_of(source)))
    if source.name == "__init__.py" or not content.strip():
        return False
    return family != "python" or not _has_only_definitions(content)


def entry_point_candidates(sources: Sequence[Path], family: str) -> list[Path]:
    """Return the sources that could be the program's entry point.

    A file that another file imports is taken for a library, even if it can also be run directly. If
    that rules out every runnable file, all the runnable files are returned.
    """
    starts = [source for source in sources if _could_start(source, family)]
    used = {path.name for source in sources for path in dependencies_of(source) if path != source}
    # A file with one of these names may be the entry point even if another file imports it.
    usual = ("main", "__main__", "solution")
    unused = [each for each in starts if each.name not in used or each.stem.lower() in usual]
    return unused or starts

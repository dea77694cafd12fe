"""Which of a packaged program's scripts starts it, where the package does not say."""

import ast
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from cardjudge.compile.jvm import code_of
from cardjudge.compile.staging import named_by

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Pass)
# Warnings about somebody's source, when it is only looked at.
warnings.filterwarnings("ignore", module="<unknown>")


def _only_defines(python: bytes) -> bool:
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
    return family != "python" or not _only_defines(content)


def starts_among(sources: Sequence[Path], family: str) -> list[Path]:
    """One that another uses is only a part, even if it can also be started to try it out."""
    starts = [source for source in sources if _could_start(source, family)]
    used = {path.name for source in sources for path in named_by(source) if path != source}
    # A solution.py that another file imports may still be what is meant.
    usual = ("main", "__main__", "solution")
    unused = [each for each in starts if each.name not in used or each.stem.lower() in usual]
    return unused or starts

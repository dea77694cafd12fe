"""Which of several files make a program, and which of them starts it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.compile.jvm import code_of
from cardjudge.compile.languages import language_of
from cardjudge.compile.staging import named_by

_MAIN = {
    "native": r"(?m)(?:^|\b(?:int|signed|void|auto|int32_t)\s+)main\s*\([^;{}]*\{",
    "java": r"\bvoid\s+main\s*\(",
    "kotlin": r"\bfun\s+main\s*\(",
    "rust": r"\bfn\s+main\s*\(",
    "go": r"\bfunc\s+main\s*\(",
}


class UnclearProgramError(Exception):
    """`candidates` could each be the start. With none, nothing looks like one."""

    def __init__(self, candidates: Sequence[Path]) -> None:
        super().__init__()
        self.candidates = candidates


def _family(path: Path) -> str:
    language = language_of(path)
    return "" if not language else language.name if language.family == "own" else language.family


def _could_start(source: Path, named: set[str]) -> bool:
    if pattern := _MAIN.get(_family(source)):
        return bool(re.search(pattern, code_of(source)))
    if source.name == "__init__.py" or not source.read_bytes().strip():
        return False
    # A main.py that a test imports may still be what is meant.
    return str(source) not in named or source.stem.lower() in ("main", "__main__", "solution")


def program_among(sources: Sequence[Path]) -> list[Path]:
    """The sources to compile, with the one that starts the program first. It never guesses."""
    if len(sources) == 1:
        return list(sources)
    named = {
        os.path.normpath(path) for source in sources for path in named_by(source) if path != source
    }
    starts = [source for source in sources if _could_start(source, named)]
    if len(starts) != 1 or starts[0].stem.lower().startswith("test"):
        raise UnclearProgramError(starts if len(starts) > 1 else [])
    family = _family(starts[0])
    # A source that another includes is compiled as part of that one.
    rest = [
        each
        for each in sources
        if _family(each) == family and (family != "native" or str(each) not in named)
    ]
    return list(dict.fromkeys([*starts, *rest]))

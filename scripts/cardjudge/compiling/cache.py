"""Compiled programs, kept for as long as a compiler would read the same again."""

import hashlib
import itertools
import json
import operator
import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardjudge.build import locked, stamp_of
from cardjudge.places import cache_folder

_SYSTEM_FOLDERS = ("/usr/", "/lib/", "/lib64/")
_UNUSED_SECONDS = 14 * 24 * 3600

# The person's files that went into this process's programs: no report may replace them.
files_read: set[Path] = set()


class Search(NamedTuple):
    """Names that a compiler looks for in folders. A new match could hide the file that it found."""

    folders: Sequence[str]
    names: Sequence[str]

    def matches(self) -> Iterator[str]:
        """One listing of a folder costs less than asking it for hundreds of names."""
        wanted = defaultdict(set)
        for name in self.names:
            parent, slash, last = name.rpartition("/")
            wanted[parent + slash].add(last)
        folders = filter(os.path.isdir, self.folders)
        pairs = itertools.product(folders, wanted)
        for place, parent in dict.fromkeys((os.path.join(*pair), pair[1]) for pair in pairs):
            with suppress(OSError):
                for name in sorted(wanted[parent].intersection(os.listdir(place))):
                    if is_system_file(place) or os.path.exists(place + name):  # Not a broken link.
                        yield place + name


class Inputs(NamedTuple):
    files: Sequence[str]
    searches: Sequence[Search] = ()
    complete: bool = True  # False if there may be others, so that the program cannot be kept.

    def fingerprint(self) -> Iterator[str]:
        """In two parts, so that an edit is seen without the slower searches."""
        yield digest([(path, _state(path)) for path in self.files])
        yield digest([list(search.matches()) for search in self.searches])


class Product(NamedTuple):
    folder: Path
    messages: str  # The compiler's warnings.


def is_system_file(path: str) -> bool:
    return path.startswith(_SYSTEM_FOLDERS)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def _state(path: str) -> str:
    """The system's files are many and large, so their times stand in for their contents."""
    if is_system_file(path) or not os.path.isfile(path) or os.path.getsize(path) > 1 << 24:
        return stamp_of(path)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def _forget_the_unused() -> None:
    for entry in cache_folder().iterdir():
        with suppress(OSError):
            if (entry / ".lock").stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(entry)


def _remember(inputs: Inputs) -> None:
    files_read.update(Path(path) for path in inputs.files if not is_system_file(path))


def cached(key: object, make: Callable[[Path], tuple[Inputs, str]]) -> Product:
    """`make` fills an empty folder, and returns what it read and the compiler's messages."""
    entry = cache_folder() / digest(key)
    record = entry / "record.json"
    with locked(entry):
        with suppress(FileNotFoundError, ValueError):
            name, files, searches, fingerprint, messages = json.loads(record.read_text())
            inputs = Inputs(files, [Search(*search) for search in searches])
            same = all(map(operator.eq, inputs.fingerprint(), fingerprint))
            if same and (entry / name).exists():
                _remember(inputs)
                return Product(entry / name, messages)
        record.unlink(missing_ok=True)
        for outdated in (earlier := list(entry.glob("made-*"))):
            shutil.rmtree(outdated)
        if not earlier:  # Only a new entry makes the cache grow.
            _forget_the_unused()
        folder = Path(tempfile.mkdtemp(prefix="made-", dir=entry))
        start = time.time_ns()
        inputs, messages = make(folder)
        _remember(inputs)
        fingerprint = list(inputs.fingerprint())
        # A file that was saved while the compiler ran may not be what it read.
        settled = all(
            os.stat(path).st_ctime_ns < start for path in inputs.files if os.path.exists(path)
        )
        if inputs.complete and settled:
            record.write_text(
                json.dumps([folder.name, inputs.files, inputs.searches, fingerprint, messages])
            )
        return Product(folder, messages)

"""Finished builds, kept under a key that is made from all that the compiler would read.

    cardjudge-builds/
      lock            every process that uses the cache holds this, shared, until it ends
      KEY/lock        held while the build of this key is looked up or made
      KEY/made-X/     a build: written once by the thread that made the folder, and never again
      KEY/kept.json   names the build that may be used again, if one may

Builds are removed only by a process that has the first lock to itself, before it has used any. So
none is ever changed or removed while a thread or a process may use it.
"""

import fcntl
import hashlib
import json
import os
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardjudge.errors import CompileError
from cardjudge.places import cache_folder

_UNUSED_SECONDS = 14 * 24 * 3600
_CLEARING_INTERVAL_SECONDS = 3600
_FILE_CLOCK_LAG_NANOSECONDS = 20_000_000  # Files get their times from a coarser clock.
_opening = threading.Lock()


class Reading(NamedTuple):
    """What a build would read."""

    key: str | None  # A digest of all of it. None if that is in doubt, so that nothing is kept.
    files: Collection[Path] = ()


class Product(NamedTuple):
    folder: Path
    messages: str  # The compiler's warnings.
    reads: frozenset[Path]


def digest(description: object, *contents: bytes) -> str:
    whole = hashlib.sha256(json.dumps(description, default=str).encode())
    for content in contents:
        whole.update(b"%d:" % len(content))
        whole.update(content)
    return whole.hexdigest()[:32]


def _kept_in(entry: Path) -> tuple[Path, str] | None:
    with suppress(FileNotFoundError, ValueError):
        name, messages = json.loads((entry / "kept.json").read_text())
        if (entry / name).is_dir():
            return entry / name, messages
    return None


def _clear_out(builds: Path) -> None:
    for entry in builds.iterdir():
        if not re.fullmatch("[0-9a-f]{32}", entry.name):
            continue
        with suppress(OSError):
            is_recent = (entry / "lock").stat().st_mtime > time.time() - _UNUSED_SECONDS
            if not (is_recent and _kept_in(entry)):
                (entry / "kept.json").unlink(missing_ok=True)  # First, in case the rest fails.
                shutil.rmtree(entry)


@cache
def _open_for_life(builds: Path) -> None:
    builds.mkdir(parents=True, exist_ok=True)
    lock = os.open(builds / "lock", os.O_RDWR | os.O_CREAT, 0o666)
    if os.fstat(lock).st_mtime < time.time() - _CLEARING_INTERVAL_SECONDS:
        with suppress(BlockingIOError):  # Somebody uses the cache, so a later run clears it.
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _clear_out(builds)
            os.utime(lock)
    fcntl.flock(lock, fcntl.LOCK_SH)


def _open_to_all(folder: Path) -> None:
    """Under root, a sandboxed program runs as another user. The entry above stays private."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _has_changed(path: Path, start: int) -> bool:
    if path.is_relative_to(cache_folder()):
        return False
    try:
        return path.stat().st_ctime_ns >= start - _FILE_CLOCK_LAG_NANOSECONDS
    except OSError:
        return False  # A compiler also names what is no file, such as <built-in>.


def _make_in(entry: Path, make: Callable[[Path], str]) -> tuple[Path, str]:
    folder = Path(tempfile.mkdtemp(prefix="made-", dir=entry))
    try:
        messages = make(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    _open_to_all(folder)
    return folder, messages


def cached(read: Callable[[], Reading], make: Callable[[Path], str]) -> Product:
    """`make` fills an empty folder if need be, and returns the compiler's messages."""
    builds = cache_folder() / "cardjudge-builds"
    with _opening:
        _open_for_life(builds)
    start = time.time_ns()
    key, files = read()
    reads = frozenset(files)
    entry = builds / (key or os.urandom(16).hex())
    entry.mkdir(0o700, parents=True, exist_ok=True)
    with (entry / "lock").open("w") as lock:  # Opening it also marks the entry as used.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if kept := _kept_in(entry):
            return Product(*kept, reads)
        try:
            folder, messages = _make_in(entry, make)
        except CompileError as error:
            error.reads = reads
            raise
        # If a file was saved meanwhile, the compiler may not have read what the key stands for.
        if key and not any(_has_changed(path, start) for path in files):
            (entry / "kept.json").write_text(json.dumps([folder.name, messages]))
        return Product(folder, messages, reads)

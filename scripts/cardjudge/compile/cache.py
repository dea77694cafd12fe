"""Finished builds, each kept under a key that is made from all that the compiler would read.

    cardjudge-builds/
      lock             every process that uses the cache holds this, shared, until it ends
      NAME/            the builds of one command on one source; their headers may differ
        lock           held while one of them is looked up or made
        made-X/        a build: written once by the thread that made the folder, and never again
        kept.json      the builds that may be used again, by their keys, with the newest last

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

from cardjudge.base.errors import CompileError
from cardjudge.base.places import cache_folder
from cardjudge.base.processes import meanwhile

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


def _kept_in(entry: Path) -> dict[str, tuple[str, str]]:
    """Each key's folder and messages."""
    try:
        kept = json.loads((entry / "kept.json").read_text())
    except (FileNotFoundError, ValueError):
        return {}
    return {key: build for key, build in kept.items() if (entry / build[0]).is_dir()}


def _clear_out(builds: Path) -> None:
    for entry in builds.iterdir():
        if not re.fullmatch("[0-9a-f]{32}", entry.name):
            continue
        with suppress(OSError):
            if (entry / "lock").stat().st_mtime < time.time() - _UNUSED_SECONDS:
                (entry / "kept.json").unlink(missing_ok=True)  # First, in case the rest fails.
            kept = {entry / folder for folder, _ in _kept_in(entry).values()}
            for unused in set(entry.glob("made-*")) - kept if kept else [entry]:
                shutil.rmtree(unused)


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


def _entry(name: str) -> Path:
    builds = cache_folder() / "cardjudge-builds"
    with _opening:
        _open_for_life(builds)
    return builds / name


def newest_build(name: str) -> Path | None:
    """Only a guess at what `cached` will give, since nothing is checked."""
    folders = [folder for folder, _ in _kept_in(_entry(name)).values()]
    return _entry(name) / folders[-1] if folders else None


def cached(name: str, read: Callable[[], Reading], make: Callable[[Path], str]) -> Product:
    """`make` fills an empty folder if need be, and returns the compiler's messages.

    `name` is a digest of what is known without asking the compiler.
    """
    entry = _entry(name)
    entry.mkdir(0o700, parents=True, exist_ok=True)
    with (entry / "lock").open("w") as lock:  # Opening it also marks the entry as used.
        fcntl.flock(lock, fcntl.LOCK_EX)
        start, kept = time.time_ns(), _kept_in(entry)
        with meanwhile(read) as reading:
            # After an edit there is nothing to look up, so the compile need not wait for the key.
            if kept and (found := kept.get(reading().key or "")):
                return Product(entry / found[0], found[1], frozenset(reading().files))
            try:
                folder, messages = _make_in(entry, make)
            except CompileError as error:
                error.reads = frozenset(reading().files)
                raise
            key, files = reading()
        # If a file was saved meanwhile, the compiler may not have read what the key stands for.
        if key and not any(_has_changed(path, start) for path in files):
            (entry / "kept.json").write_text(json.dumps(kept | {key: (folder.name, messages)}))
        return Product(folder, messages, frozenset(files))

"""The build cache. Each build is stored under a key made from everything the compiler reads.

    cardjudge-builds/
      lock             every process that uses the cache holds a shared lock on this until it exits
      NAME/            an entry: the builds of one command on one source, whose headers may differ
        lock           locked while a build in this entry is looked up or made
        made-X/        one build, written by the thread that created it and never changed again
        kept.json      the builds that may be reused, by key, with the newest last

A process removes builds only while it has an exclusive lock on cardjudge-builds/lock, and before it
has used any build. So a build is never changed or removed while a thread or a process may use it.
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
# File timestamps come from a coarser clock than time.time_ns().
_FILE_CLOCK_LAG_NANOSECONDS = 20_000_000
_opening = threading.Lock()


class BuildInputs(NamedTuple):
    """The files that a build would read, and its cache key."""

    # A digest of every input. None if some are unknown; then the build is never reused.
    key: str | None
    files: Collection[Path] = ()


class CachedBuild(NamedTuple):
    folder: Path
    messages: str  # The compiler's warnings.
    reads: frozenset[Path]


def digest(description: object, *contents: bytes) -> str:
    whole = hashlib.sha256(json.dumps(description, default=str).encode())
    for content in contents:
        whole.update(b"%d:" % len(content))
        whole.update(content)
    return whole.hexdigest()[:32]


def _reusable_builds(entry: Path) -> dict[str, tuple[str, str]]:
    """Read kept.json. Return the directory name and the compiler's messages for each key."""
    try:
        kept = json.loads((entry / "kept.json").read_text())
    except (FileNotFoundError, ValueError):
        return {}
    return {key: build for key, build in kept.items() if (entry / build[0]).is_dir()}


def _remove_unused_builds(builds: Path) -> None:
    for entry in builds.iterdir():
        if not re.fullmatch("[0-9a-f]{32}", entry.name):
            continue
        with suppress(OSError):
            if (entry / "lock").stat().st_mtime < time.time() - _UNUSED_SECONDS:
                # Delete the index first, so that it never lists a half-deleted build.
                (entry / "kept.json").unlink(missing_ok=True)
            kept = {entry / folder for folder, _ in _reusable_builds(entry).values()}
            for unused in set(entry.glob("made-*")) - kept if kept else [entry]:
                shutil.rmtree(unused)


@cache
def _lock_until_exit(builds: Path) -> None:
    """Take the cache's shared lock for the life of this process. Clean up first if that is due."""
    builds.mkdir(parents=True, exist_ok=True)
    lock = os.open(builds / "lock", os.O_RDWR | os.O_CREAT, 0o666)
    if os.fstat(lock).st_mtime < time.time() - _CLEARING_INTERVAL_SECONDS:
        with suppress(BlockingIOError):  # If the cache is in use, leave the cleanup to a later run.
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remove_unused_builds(builds)
            os.utime(lock)
    fcntl.flock(lock, fcntl.LOCK_SH)


def _make_world_readable(folder: Path) -> None:
    """Let any user read the build: under root, a sandboxed program runs as a different user.

    The parent directory stays private.
    """
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _changed_since(path: Path, start: int) -> bool:
    if path.is_relative_to(cache_folder()):
        return False
    try:
        return path.stat().st_ctime_ns >= start - _FILE_CLOCK_LAG_NANOSECONDS
    except OSError:
        return False  # The compiler also lists names that are not files, such as <built-in>.


def _make_in(entry: Path, make: Callable[[Path], str]) -> tuple[Path, str]:
    folder = Path(tempfile.mkdtemp(prefix="made-", dir=entry))
    try:
        messages = make(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    _make_world_readable(folder)
    return folder, messages


def _open_entry(name: str) -> Path:
    builds = cache_folder() / "cardjudge-builds"
    with _opening:
        _lock_until_exit(builds)
    return builds / name


def newest_build(name: str) -> Path | None:
    """Return the directory of the newest reusable build for `name`, or None if there is none.

    Its key is not checked, so this is only a guess at what `cached` will return.
    """
    folders = [folder for folder, _ in _reusable_builds(_open_entry(name)).values()]
    return _open_entry(name) / folders[-1] if folders else None


def cached(name: str, read: Callable[[], BuildInputs], make: Callable[[Path], str]) -> CachedBuild:
    """Return a build from the cache, and make the build first if it is not there.

    `name` is a digest of what is known without running the compiler, such as the command and the
    source. `read` returns the build's inputs and its full key. `make` builds into an empty
    directory, and returns the compiler's messages.
    """
    entry = _open_entry(name)
    entry.mkdir(0o700, parents=True, exist_ok=True)
    with (entry / "lock").open("w") as lock:  # Opening it also marks the entry as used.
        fcntl.flock(lock, fcntl.LOCK_EX)
        start, kept = time.time_ns(), _reusable_builds(entry)
        with meanwhile(read) as inputs:
            # After an edit `kept` is empty, so compiling starts without waiting for the key.
            if kept and (found := kept.get(inputs().key or "")):
                return CachedBuild(entry / found[0], found[1], frozenset(inputs().files))
            try:
                folder, messages = _make_in(entry, make)
            except CompileError as error:
                error.reads = frozenset(inputs().files)
                raise
            key, files = inputs()
        # If a file changed during the build, the key may not match what the compiler read.
        if key and not any(_changed_since(path, start) for path in files):
            (entry / "kept.json").write_text(json.dumps(kept | {key: (folder.name, messages)}))
        return CachedBuild(folder, messages, frozenset(files))

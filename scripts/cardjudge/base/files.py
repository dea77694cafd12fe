"""Writing the user's files so that a failure leaves none half written, and detecting changes."""

import errno
import itertools
import os
import shutil
import signal
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def stamp_of(path: str | Path) -> str:
    """Return a string that changes whenever the file changes, or "" if the file does not exist."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def numbered(stem: str) -> Iterator[str]:
    """Yield candidates for an unused name. For "a", these are a, a-2, a-3 and so on."""
    yield stem
    yield from (f"{stem}-{copy}" for copy in itertools.count(2))


def recreate_folder(folder: Path) -> Path:
    """Delete a scratch directory if it exists, create it again empty, and return it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def _is_stream(path: Path) -> bool:
    """Whether the path is a pipe, a device, or an open file descriptor such as /dev/stdout."""
    is_special = path.exists() and not path.is_file() and not path.is_dir()
    return is_special or str(path).startswith(("/dev/fd/", "/dev/std", "/proc/"))


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _write_temporary_file(target: Path, content: bytes | Path, mode: int, undo: ExitStack) -> Path:
    draft = target.with_name(f".draft-{os.urandom(6).hex()}")
    undo.callback(draft.unlink, missing_ok=True)
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            with content.open("rb") as source:
                shutil.copyfileobj(source, file)
    return draft


@contextmanager
def _signals_blocked() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def write_files(
    files: Mapping[Path, bytes | Path], *, replace: bool = False, executable: Collection[Path] = ()
) -> None:
    """Write all the files and create their directories, or change nothing and raise OSError.

    `files` maps each path to its bytes, or to the Path of a file to copy. Without `replace`, an
    existing file is an error. Each file is first written under a temporary name in its directory,
    and the files are renamed only when all are complete. The exception is a stream such as
    /dev/stdout: with `replace` it is written at once, which cannot be undone.
    """
    drafts = {}
    with ExitStack() as undo:
        for path, content in files.items():
            try:
                if replace and _is_stream(path) and isinstance(content, bytes):
                    with path.open("ab") as stream:
                        stream.write(content)
                    continue
                target = path.resolve() if replace else path  # Write through a symbolic link.
                _make_folder(target.parent, undo)
                mode = 0o777 if path in executable else 0o666
                drafts[target] = _write_temporary_file(target, content, mode, undo)
                if not replace:
                    target.touch(exist_ok=False)  # Reserve the name against other processes.
                    undo.callback(target.unlink)
                elif target.exists():
                    if target.is_dir() or not os.access(target, os.W_OK):
                        cause = errno.EISDIR if target.is_dir() else errno.EACCES
                        raise OSError(cause, os.strerror(cause))
                    shutil.copymode(target, drafts[target])
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        with _signals_blocked():
            for target, draft in drafts.items():
                draft.replace(target)
            undo.pop_all()

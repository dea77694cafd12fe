"""Starting child processes so that none outlives the command, whichever thread started it."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

_Value = TypeVar("_Value")

_running: dict[subprocess.Popen[bytes], bool] = {}  # True if the process leads a process group.
_stopping = threading.Event()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _stop(process: subprocess.Popen[bytes], is_group: bool) -> None:
    """Kill a whole process group, or else send SIGTERM to the one process.

    On SIGTERM the judge stops its children itself. A compiler does not, so it runs in a group.
    """
    if not is_group:
        process.terminate()
    elif process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def stop_children() -> None:
    """Stop every running child process, and any child that a thread starts from now on."""
    _stopping.set()
    for process, is_group in list(_running.items()):
        _stop(process, is_group)


@contextmanager
def child(
    command: Sequence[str], *, own_group: bool = False, **settings: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Like Popen, but leaving the `with` block stops the process and waits until it has exited.

    With `own_group`, the process starts a new process group, and the whole group is killed.
    """
    with subprocess.Popen(command, process_group=0 if own_group else None, **settings) as process:
        _running[process] = own_group
        try:
            if _stopping.is_set():
                raise KeyboardInterrupt
            yield process
        finally:
            _stop(process, own_group)
            process.wait()
            del _running[process]
    if _stopping.is_set():
        raise KeyboardInterrupt


@contextmanager
def meanwhile(work: Callable[[], _Value]) -> Iterator[Callable[[], _Value]]:
    """Run `work` on another thread during the `with` block.

    The block gets a function that waits for `work`, and then returns its result or raises its
    exception. concurrent.futures does the same, but importing it would slow down every command.
    """
    values: list[_Value] = []
    errors: list[BaseException] = []

    def keep_outcome() -> None:
        try:
            values.append(work())
        except BaseException as error:
            errors.append(error)

    def outcome() -> _Value:
        thread.join()
        if errors:
            raise errors[0]
        return values[0]

    (thread := threading.Thread(target=keep_outcome)).start()
    try:
        yield outcome
    except KeyboardInterrupt:
        stop_children()
        raise
    finally:
        thread.join()

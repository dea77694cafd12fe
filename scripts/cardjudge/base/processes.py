"""Child processes, which all end with the command, whichever thread waits for them."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

_Value = TypeVar("_Value")

_running: dict[subprocess.Popen[bytes], bool] = {}  # With whether each leads a process group.
_stopping = threading.Event()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _stop(process: subprocess.Popen[bytes], is_group: bool) -> None:
    """A judge ends its own children when it is asked to. A compiler's go with their group."""
    if not is_group:
        process.terminate()
    elif process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def stop_children() -> None:
    """End the children that other threads wait for, and any that they would start."""
    _stopping.set()
    for process, is_group in list(_running.items()):
        _stop(process, is_group)


@contextmanager
def child(
    command: Sequence[str], *, own_group: bool = False, **settings: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Like Popen, but the process has ended and cleaned up when the `with` block is left."""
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
    """Do the work on another thread. Gives a function that waits for its value, or its error.

    concurrent.futures does the same, but importing it would slow every start.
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

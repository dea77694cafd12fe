"""Child processes, which all end with the command, whichever thread waits for them."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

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

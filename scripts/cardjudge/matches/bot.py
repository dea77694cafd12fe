"""One player's process in one game."""

import os
import select
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

_LONGEST_LINE = 1000
_START_SECONDS = 3  # More for the first move, in which a virtual machine starts.


class ForfeitError(Exception):
    """The message says how the player lost the game."""


class Bot:
    def __init__(self, command: list[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            bufsize=0,
            start_new_session=True,
        )
        assert self.process.stdin and self.process.stdout and self.process.stderr, "they are pipes"
        self.input, self.output, self.errors = (
            self.process.stdin,
            self.process.stdout,
            self.process.stderr,
        )
        self.last_errors = b""
        self.has_moved = False

    def tell(self, line: str) -> None:
        """A whole game's lines fit in the pipe, so this never waits."""
        with suppress(BrokenPipeError):  # Its end shows when it is asked to move.
            self.input.write(f"{line}\n".encode())

    def _queued_seconds(self) -> float:
        """Its wait for a CPU, which is not charged."""
        with suppress(OSError, IndexError):
            threads = Path(f"/proc/{self.process.pid}/task").iterdir()
            return (
                max(
                    (int((each / "schedstat").read_text().split()[1]) for each in threads),
                    default=0,
                )
                / 1e9
            )
        return 0

    def _ended(self) -> ForfeitError:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        status = self.process.returncode
        if select.select([self.errors], [], [], 0)[0]:
            self.last_errors += self.errors.read(1 << 16)
        last_words = self.last_errors.decode(errors="replace").strip().rpartition("\n")[2][-200:]
        how = "closed its output" if status is None else f"ended with exit code {status}"
        if status and status < 0:
            how = f"crashed: {signal.strsignal(-status)}"
        return ForfeitError(f"it {how}" + f": {last_words}" * bool(last_words))

    def move(self, seconds: float) -> bytes:
        deadline = (
            time.monotonic()
            + seconds
            + _START_SECONDS * (not self.has_moved)
            - self._queued_seconds()
        )
        text, streams, self.has_moved = b"", [self.output, self.errors], True
        while b"\n" not in text and len(text) <= _LONGEST_LINE:
            if (left := deadline + self._queued_seconds() - time.monotonic()) < 0:
                raise ForfeitError(
                    f"it took more than {seconds:g} s for a move; does it flush its output?"
                )
            for stream in select.select(streams, [], [], left)[0]:
                chunk = stream.read(1 << 16)
                if stream is self.errors:
                    self.last_errors = (self.last_errors + chunk)[-2000:]
                    streams = streams if chunk else [self.output]
                elif not chunk:
                    raise self._ended()
                else:
                    text += chunk
        line, _, rest = text.partition(b"\n")
        if len(line) > _LONGEST_LINE or rest.strip():
            raise ForfeitError("it printed more than one move")
        return line

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.stop()
        self.process.wait()
        for stream in (self.input, self.output, self.errors):
            stream.close()

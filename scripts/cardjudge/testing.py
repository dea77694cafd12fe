"""Helpers shared by the Python tests in problems/, judge/ and scripts/."""

import importlib
import io
import os
import pty
import runpy
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import unittest
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from typing import NoReturn

from cardjudge.base.places import ROOT, build_folder, program_path
from cardjudge.commands import COMMANDS

PATIENCE_SECONDS = 300  # A timeout that only catches hangs. No test measures speed.
ALL_TESTS = bool(os.environ.get("CARDJUDGE_ALL_TESTS"))  # Set by `scripts/test.py --all`.


@cache
def is_sanitized() -> bool:
    return "CARDJUDGE_SANITIZE:BOOL=ON" in (build_folder() / "CMakeCache.txt").read_text()


def cardjudge_command() -> list[str | Path]:
    return [sys.executable, program_path("cardjudge")]


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def lacking(what: str) -> Exception:
    """Return the exception to raise when the system lacks something that a test needs.

    The exception skips the test, or fails it if $CARDJUDGE_NO_SKIP is set, as it is in CI.
    """
    kind = AssertionError if os.environ.get("CARDJUDGE_NO_SKIP") else unittest.SkipTest
    return kind(f"this system has no {what}")


def require_tools(*tools: str) -> None:
    """Raise `lacking` unless every tool exists. A tool is a command, or a path like /proc/self."""
    for tool in tools:
        if not (os.path.exists(tool) if os.path.isabs(tool) else shutil.which(tool)):
            raise lacking(tool)


def long_check(test: Callable[..., None]) -> Callable[..., None] | None:
    """A decorator for a test that exists only under `scripts/test.py --all`."""
    return test if ALL_TESTS else None


def needs(*tools: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A decorator that calls `require_tools` before the test."""

    def decorate(test: Callable[..., None]) -> Callable[..., None]:
        @wraps(test)
        def checked(*arguments: object) -> None:
            require_tools(*tools)
            test(*arguments)

        return checked

    return decorate


def run(
    *command: str | Path,
    stdin: str | bytes = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run a program, or a .py file. Its output must be valid UTF-8."""
    words = [sys.executable, "-B", *command] if str(command[0]).endswith(".py") else command
    result = subprocess.run(
        words,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    return subprocess.CompletedProcess(
        words, result.returncode, result.stdout.decode(), result.stderr.decode()
    )


@cache
def _import_commands() -> None:
    for command in COMMANDS:
        importlib.import_module(f"cardjudge.commands.{command}")


def _become_script(words: list[str], cwd: Path, env: Mapping[str, str]) -> NoReturn:
    """Run a script in a forked child whose standard streams are already redirected, then exit.

    Caches inherited from the parent are cleared first, so the script behaves as in a new process.
    """
    code: object = 1
    try:
        os.chdir(cwd)
        os.environ.update(env)
        tempfile.tempdir = None
        for name, module in list(sys.modules.items()):
            for value in vars(module).values() if name.startswith("cardjudge") else ():
                getattr(value, "cache_clear", lambda: None)()
        signal.alarm(PATIENCE_SECONDS)
        sys.argv, sys.stdin = words, open(0, closefd=False)  # noqa: SIM115
        sys.stdout, sys.stderr = (open(number, "w", 1, closefd=False) for number in (1, 2))  # noqa: SIM115
        runpy.run_path(words[0], run_name="__main__")
    except SystemExit as ending:
        code = ending.code
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code if isinstance(code, int) else 1)


def run_script(
    *command: str | Path, stdin: str = "", cwd: Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Like `run`, for this project's Python scripts.

    Where forking is safe, the script runs in a fork of this process, to save Python's start-up
    time.
    """
    if threading.active_count() > 1 or sys.platform == "darwin":
        return run(sys.executable, "-B", *command, stdin=stdin, cwd=cwd, env=env)
    _import_commands()
    words = list(map(str, command))
    with ExitStack() as stack:
        streams = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        os.pwrite(streams[0].fileno(), stdin.encode(), 0)
        if (child := os.fork()) == 0:
            for number, stream in enumerate(streams):
                os.dup2(stream.fileno(), number)
            _become_script(words, cwd, env or {})
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(words, code, *(s.read().decode() for s in streams[1:]))


class Terminal:
    """The user's side of a pseudo-terminal."""

    def __init__(self, descriptor: int, process: subprocess.Popen[bytes]) -> None:
        self.descriptor = descriptor
        self.process = process

    def type(self, text: str) -> None:
        os.write(self.descriptor, text.encode())

    def read_until(self, marker: str | None = None) -> str:
        """Read and return output until `marker` appears, or until end of file if `marker` is None.

        Fails the test on a timeout, or if the output ends before the marker.
        """
        text = b""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while marker is None or marker.encode() not in text:
            is_ready = select.select([self.descriptor], [], [], max(deadline - time.monotonic(), 0))
            assert is_ready[0], f"still waiting for {marker or 'the end'!r} after {text!r}"
            chunk = b""
            with suppress(OSError):  # Linux reports a closed terminal as EIO, not end of file.
                chunk = os.read(self.descriptor, 4096)
            if not chunk:
                assert marker is None, f"it ended without {marker!r}, after {text!r}"
                break
            text += chunk
        return text.decode().replace("\r\n", "\n")


@contextmanager
def in_terminal(
    *command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None
) -> Iterator[Terminal]:
    user_side, program_side = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
    streams = program_side
    process = subprocess.Popen(
        command, stdin=streams, stdout=streams, stderr=streams, env=environment, cwd=cwd
    )
    os.close(program_side)
    try:
        yield Terminal(user_side, process)
    finally:
        # SIGTERM lets the process stop its children before the test deletes their files.
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()
        process.wait()
        os.close(user_side)


class FolderTest(unittest.TestCase):
    """A test case that gives each test an empty temporary directory, `self.folder`."""

    maxDiff = 4000

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name: str, content: str | bytes, *, executable: bool = False) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if executable:
            path.chmod(0o755)
        return path

    def script(
        self, name: str, *arguments: str | Path, env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return run_script(ROOT / "scripts" / name, *arguments, cwd=self.folder, env=env)

    def cardjudge(
        self, *arguments: str | Path, stdin: str = "", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return run_script(
            program_path("cardjudge"), *arguments, stdin=stdin, cwd=self.folder, env=env
        )

    def write_all(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            self.write(name, content)

    def assert_exit(self, result: subprocess.CompletedProcess[str], code: int) -> None:
        self.assertEqual(result.returncode, code, result.stdout[-3000:] + result.stderr[-3000:])

    def assert_refused(self, result: subprocess.CompletedProcess[str], cause: str) -> None:
        """Assert exit code 2 and one stderr line, which contains `cause`. Ignore build notes."""
        self.assert_exit(result, 2)
        chatter = (": building ", ": precompiling ")
        lines = [line for line in result.stderr.splitlines() if not any(c in line for c in chatter)]
        self.assertEqual(len(lines), 1, result.stderr)
        self.assertIn(cause, lines[0])


class SolutionTest(FolderTest):
    """Tests of a problem's fast program, which is build/bin/NAME. Set `problem` to that NAME."""

    problem: str

    def solve(self, text: str | bytes, *options: str | Path) -> subprocess.CompletedProcess[str]:
        return run(program_path(self.problem), *options, stdin=text)

    def assert_answer(self, text: str, answer: str, *options: str | Path) -> None:
        result = self.solve(text, *options)
        self.assertEqual((result.stdout, result.returncode), (answer, 0), result.stderr)

    def assert_malformed(self, text: str, line: int, cause: str, *options: str | Path) -> None:
        result = self.solve(text, *options)
        self.assert_refused(result, cause)
        self.assertIn(f"{self.problem}: line {line}: ", result.stderr)

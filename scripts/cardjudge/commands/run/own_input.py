"""`cardjudge a.cpp -`: run the program once on standard input, and show its output unjudged."""

import os
import select
import stat
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple, TextIO

from cardjudge.base.console import note, pass_on, shown
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Program, Result
from cardjudge.base.options import Options
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program
from cardjudge.engine.judge_binary import converse
from cardjudge.judging.compiler_messages import error_text
from cardjudge.judging.evaluate import judge_command_for, run_helper
from cardjudge.judging.terminal import show_warnings

_NO_WALL_LIMIT = 100_000  # Seconds: over a day, but still a valid limit under --debug.


class _Chunk(NamedTuple):
    stream: TextIO  # The destination: sys.stdout or sys.stderr.
    data: bytes | None  # None at the end of the pipe.
    is_cut: bool = False  # Whether `data` was truncated at the output limit.


def _stdin_may_block() -> bool:
    """Return whether standard input is a terminal, or a pipe whose write end is still open."""
    if stat.S_ISREG(os.fstat(0).st_mode):
        return False
    (poll := select.poll()).register(0)
    return not any(events & select.POLLHUP for _, events in poll.poll(0))


def _start_terminal_relay() -> int:
    """Start a thread that copies terminal input into a pipe, and return the pipe's read end.

    The program runs in a background process group, so it cannot read the terminal directly.
    """
    read_end, write_end = os.pipe()

    def copy() -> None:
        with suppress(OSError), open(write_end, "wb", buffering=0) as pipe:
            while line := os.read(0, 1 << 16):
                pipe.write(line)

    threading.Thread(target=copy, daemon=True).start()
    return read_end


def _collect(pipe: IO[bytes], stream: TextIO, bytes_left: int, chunks: SimpleQueue[_Chunk]) -> None:
    """Queue the pipe's data as it arrives, so that a slow reader never blocks the program."""
    with suppress(OSError, ValueError):  # The pipe is closed when the run ends early.
        while data := pipe.read(1 << 16):
            if bytes_left >= 0:
                chunks.put(_Chunk(stream, data[:bytes_left], is_cut=len(data) > bytes_left))
            bytes_left -= len(data)
    chunks.put(_Chunk(stream, None))


def _run_on_streams(program: Program, options: Options) -> Result:
    if _stdin_may_block():
        options = options._replace(wall_limit=_NO_WALL_LIMIT)
    streams: dict[str, int | None] = {"stdin": _start_terminal_relay() if os.isatty(0) else None}
    if os.isatty(1):  # Inherit the terminal, so that the program's output is line-buffered.
        streams["stdout"] = None
    if not stat.S_ISFIFO(os.fstat(2).st_mode):
        streams["stderr"] = None
    bytes_left, chunks = int(options.output_limit * (1 << 20)), SimpleQueue[_Chunk]()
    with converse(*judge_command_for(program, options._replace(verbose=True), []), streams) as talk:
        open_pipes = 0
        for pipe, stream in ((talk.process.stdout, sys.stdout), (talk.process.stderr, sys.stderr)):
            if pipe:
                arguments = (pipe, stream, bytes_left, chunks)
                threading.Thread(target=_collect, args=arguments, daemon=True).start()
                open_pipes += 1
        while open_pipes:
            chunk = chunks.get()
            open_pipes -= chunk.data is None
            chunk.stream.buffer.write(chunk.data or b"")
            chunk.stream.buffer.flush()
            if chunk.is_cut and chunk.stream is sys.stdout:
                return Result("", "OLE", cause=f"printed more than {options.output_limit:g} MiB")
        return talk.result()


def _run_on_file(program: Program, options: Options, scratch: Path) -> Result:
    """Save all of standard input to a file, and run the program on that file.

    The sandbox and the options input_file and output_file need the whole input in advance.
    """
    (path := scratch / "0.in").write_bytes(sys.stdin.buffer.read())
    [output] = run_helper(program, [path], scratch / "output", options._replace(verbose=True))
    sys.stdout.buffer.write(output.path.read_bytes())
    sys.stdout.buffer.flush()
    if output.result.stderr:
        pass_on(output.result.stderr.removesuffix("\n"))
    return output.result


def run_on_own_input(source: Path, options: Options, build: Build, scratch: Path) -> int:
    try:
        program = build_program([source], build._replace(memory_mib=options.memory_limit))
    except CompileError as error:
        note(f"CE: {shown(source)}")
        pass_on(error_text(error, sys.stderr, verbose=options.verbose))
        return 1
    show_warnings(program)
    options = options._replace(checker=None, interactor=None, protocol=None, full_points=None)
    if options.input_file or options.output_file or program.sandbox:
        result = _run_on_file(program, options, scratch)
    else:
        result = _run_on_streams(program, options)
    parts = [] if result.verdict == "NA" else [f"{result.verdict}: {result.cause}"]
    if result.memory_kib:
        parts.append(f"{result.cpu_seconds:.3f} s, {result.memory_kib / 1024:.1f} MiB")
    note("; ".join(parts))
    return {"NA": 0, "JE": 2}.get(result.verdict, 1)

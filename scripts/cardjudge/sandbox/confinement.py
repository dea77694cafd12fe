"""Compiling and running inside bubblewrap, under the judge's limits."""

import os
import shlex
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Printed, Program, Result
from cardjudge.base.options import Options
from cardjudge.compile.compiler import COMPILE_SECONDS, outcome
from cardjudge.engine.judge_binary import relay_command, run_judge
from cardjudge.engine.toolchain import install
from cardjudge.sandbox.bubblewrap import bound_at, bwrap_arguments, powerless, scratch_at
from cardjudge.sandbox.diagnosis import cure_for

_RUN_MEBIBYTES = 64
_COMPILE_MEBIBYTES = 512
_COMPILING = Options(time_limit=COMPILE_SECONDS // 2, memory_limit=2048, output_limit=1024, jobs=1)
# The product leaves as a tar, since a folder that is shared with the outside has no limit on size.
_COMPILE_SCRIPT = (
    'to=$1; shift; { "$@" 2>"$to/.errors"; echo $? >"$to/.status"; } | cat >"$to/.output"; '
    'exec tar -cf - -C "$to" .'
)
_RELAY = Path("/relay")


def _run_once(command: list[str], options: Options, folder: Path) -> tuple[Result, Path]:
    """With no input. Returns the output's file too."""
    (nothing := folder / "0.in").touch()
    options = options._replace(save_output=folder / "saved", scratch_tests=True)
    [result] = run_judge([nothing], command, options)
    return result, next(folder.glob("saved/**/*.output"))


def _unpack_product(tar: Path, product: Path) -> None:
    with tarfile.open(tar) as archive:
        for member in filter(tarfile.TarInfo.isreg, archive):
            if (file := archive.extractfile(member)) and ".." not in member.name.split("/"):
                path = product / member.name.lstrip("/")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.read())
                path.chmod(member.mode & 0o755 | 0o600)


def _mebibytes_of(path: Path) -> float:
    """Of a file or a folder. Each file takes whole pages."""
    files = filter(Path.is_file, (path, *path.rglob("*")))
    return sum(file.stat().st_size + 4096 for file in files) / (1 << 20)


def _start_script(options: Options, room: float) -> str:
    """Inside: fills the working folder, as the judge would outside, and starts the program.

    An exit before the relay starts is a fault of the judge's, and not of the program's.
    """
    steps = []
    if os.geteuid() == 0:
        # Another user may not open the judge's pipes again as /dev/stdout unless they allow it.
        streams = (0, 1, 2) if options.interactor else (1, 2)
        steps.append(shlex.join(["chmod", "666", *(f"/proc/self/fd/{each}" for each in streams)]))
    for number in range(len(options.copy)):
        opening = "find . -mindepth 1 -exec chmod a+rwX {} +"
        steps.append(f"cp -R /copies/{number}/. . && {opening} || exit")
    written = shlex.quote(f"./{options.output_file}")
    if options.output_file:
        steps.append(f"rm -f {written}")
    if options.input_file:
        name = shlex.quote(f"./{options.input_file}")
        steps.append(f"cp /input {name} && chmod 666 {name} || exit")
    drop = shlex.join(powerless(int(room * (1 << 20))))
    start = f'{shlex.join([str(_RELAY), *relay_command()[1:]])} {drop} "$@"'
    if not options.interactor:
        start += " </input"
    if not options.output_file:
        return "; ".join([*steps, f"exec {start}"])
    steps.append(f"{start} >/dev/null; status=$?")
    # Descriptor 3 leads to the judge, and a byte there says that the file is missing.
    is_written = f"[ -f {written} ] && [ ! -L {written} ]"
    steps.append(f"if {is_written}; then {drop} cat {written}; else echo >&3; fi; exit $status")
    return "; ".join(steps)


class Sandbox:
    def __init__(self, hidden: Sequence[Path], classmates: Sequence[Path] = ()) -> None:
        self.hidden = [*hidden, *classmates]
        self.classmates = classmates
        if sys.platform != "linux":
            raise UserError("there is no sandbox on this system, since bubblewrap needs Linux")
        if not shutil.which("bwrap"):
            install(["bubblewrap"])
        self.bwrap = os.path.abspath(shutil.which("bwrap") or "bwrap")
        with tempfile.TemporaryDirectory() as folder:
            call = self.confine(Program(["true"]), Options().for_helper()._replace(jobs=1), [])
            result, _ = _run_once(*call, Path(folder))
        if result.verdict != "NA":
            cause = f"bubblewrap cannot run here: {result.stderr.strip() or result.cause}"
            raise UserError("; ".join(filter(None, (cause, cure_for(self.bwrap)))))

    def compile(self, command: Sequence[str], readable: Sequence[Path], product: Path) -> Printed:
        room = scratch_at(product, _COMPILE_MEBIBYTES)
        outside = [
            self.bwrap,
            *bwrap_arguments(command, readable, self.hidden, _COMPILE_MEBIBYTES, room),
        ]
        inside = [*powerless(_COMPILE_MEBIBYTES << 20), "sh", "-c", _COMPILE_SCRIPT, "sh"]
        with tempfile.TemporaryDirectory() as folder:
            words = [*outside, *inside, str(product), *command]
            result, tar = _run_once(words, _COMPILING, Path(folder))
            if result.verdict in ("JE", "RE"):
                raise UserError(f"cannot compile in the sandbox: it {result.ending()}")
            if result.verdict != "NA":
                raise CompileError(f"error: the compiler {result.ending()}")
            _unpack_product(tar, product)
        status, output, errors = (
            (product / name).read_bytes() for name in (".status", ".output", ".errors")
        )
        return outcome(int(status), Printed(output, errors[: 1 << 20].decode(errors="replace")))

    def confine(
        self, program: Program, options: Options, inputs: Sequence[Path]
    ) -> tuple[list[str], Options]:
        room = _RUN_MEBIBYTES + sum(map(_mebibytes_of, options.copy))
        if options.input_file:
            room += max(map(_mebibytes_of, inputs), default=0)
        if options.output_file:
            room += options.output_limit
        more = bound_at(Path(relay_command()[0]), _RELAY)
        if not options.interactor:
            # A copy, since the test's own file could be opened for writing through /proc.
            more += ["--perms", "0444", "--ro-bind-data", "0", "/input"]
        for number, copy in enumerate(options.copy):
            more += bound_at(copy, Path("/copies", str(number), "" if copy.is_dir() else copy.name))
        tools = [*program.command, program.compiler]
        outside = [
            self.bwrap,
            *bwrap_arguments(tools, program.needs, self.hidden, room, more),
        ]
        inside = ["sh", "-c", _start_script(options, room), "sh", *program.command]
        # The sandbox fills the working folder. The judge needs the named files for its messages.
        return [*outside, *inside], options._replace(copy=(), relayed_end=True)

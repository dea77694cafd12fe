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
from cardjudge.compile.compiler import COMPILE_SECONDS, output_or_raise
from cardjudge.engine.judge_binary import relay_command, run_judge
from cardjudge.engine.toolchain import install
from cardjudge.sandbox.bubblewrap import (
    bind_arguments,
    bwrap_arguments,
    tmpfs_arguments,
    unprivileged_prefix,
)
from cardjudge.sandbox.diagnosis import advice_for

_RUN_MEBIBYTES = 64
_PRINTED = "/tmp/.printed"  # With --output-file, standard output goes here, inside the sandbox.
_COMPILE_MEBIBYTES = 512
_COMPILING = Options(time_limit=COMPILE_SECONDS // 2, memory_limit=2048, output_limit=1024, jobs=1)
# The compiler's files come out as a tar on standard output, because a directory shared with the
# host would have no size limit.
_COMPILE_SCRIPT = (
    'to=$1; shift; { "$@" 2>"$to/.errors"; echo $? >"$to/.status"; } | cat >"$to/.output"; '
    'exec tar -cf - -C "$to" .'
)
_RELAY = Path("/relay")


def _run_once(command: list[str], options: Options, folder: Path) -> tuple[Result, Path]:
    """Run the command on an empty input. Return the result, and the file that has its output."""
    (empty_input := folder / "0.in").touch()
    options = options._replace(save_output=folder / "saved", scratch_tests=True)
    [result] = run_judge([empty_input], command, options)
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
    """Return the space that a file or directory needs in a tmpfs, with a spare page per file."""
    files = filter(Path.is_file, (path, *path.rglob("*")))
    return sum(file.stat().st_size + 4096 for file in files) / (1 << 20)


def _start_script(options: Options, scratch_mib: float) -> str:
    """Return the shell script that runs inside the sandbox.

    It fills the working directory, as the judge does without a sandbox, and starts the program. If
    it exits before the relay starts, that counts as a judge error and not as the program's failure.
    """
    steps = []
    if os.geteuid() == 0:
        # The program runs as another user, and needs permission to reopen the pipes, as
        # /dev/stdout.
        streams = (0, 1, 2) if options.interactor else (1, 2)
        steps.append(shlex.join(["chmod", "666", *(f"/proc/self/fd/{each}" for each in streams)]))
    for number in range(len(options.copy)):
        make_writable = "find . -mindepth 1 -exec chmod a+rwX {} +"
        steps.append(f"cp -R /copies/{number}/. . && {make_writable} || exit")
    written = shlex.quote(f"./{options.output_file}")
    if options.output_file:
        steps.append(f"rm -f {written}")
    if options.input_file:
        name = shlex.quote(f"./{options.input_file}")
        steps.append(f"cp /input {name} && chmod 666 {name} || exit")
    unprivileged = shlex.join(unprivileged_prefix(int(scratch_mib * (1 << 20))))
    start = f'{shlex.join([str(_RELAY), *relay_command()[1:]])} {unprivileged} "$@"'
    if not options.interactor:
        start += " </input"
    if not options.output_file:
        return "; ".join([*steps, f"exec {start}"])
    steps.append(f": >{_PRINTED} && chmod 666 {_PRINTED} || exit")
    steps.append(f"{start} >{_PRINTED}; status=$?")
    # A byte on file descriptor 3 tells the judge that the output file is missing. The judge then
    # gets the start of what the program printed instead.
    is_written = f"[ -f {written} ] && [ ! -L {written} ]"
    instead = f"echo >&3; {unprivileged} head -c 8192 {_PRINTED} 2>/dev/null"
    steps.append(f"if {is_written}; then {unprivileged} cat {written}; else {instead}; fi")
    steps.append("exit $status")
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
            raise UserError("; ".join(filter(None, (cause, advice_for(self.bwrap)))))

    def compile(self, command: Sequence[str], readable: Sequence[Path], product: Path) -> Printed:
        product_mount = tmpfs_arguments(product, _COMPILE_MEBIBYTES)
        outside = [
            self.bwrap,
            *bwrap_arguments(command, readable, self.hidden, _COMPILE_MEBIBYTES, product_mount),
        ]
        inside = [*unprivileged_prefix(_COMPILE_MEBIBYTES << 20), "sh", "-c", _COMPILE_SCRIPT, "sh"]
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
        return output_or_raise(
            int(status), Printed(output, errors[: 1 << 20].decode(errors="replace"))
        )

    def confine(
        self, program: Program, options: Options, inputs: Sequence[Path]
    ) -> tuple[list[str], Options]:
        scratch_mib = _RUN_MEBIBYTES + sum(map(_mebibytes_of, options.copy))
        if options.input_file:
            scratch_mib += max(map(_mebibytes_of, inputs), default=0)
        if options.output_file:
            scratch_mib += options.output_limit
        more = bind_arguments(Path(relay_command()[0]), _RELAY)
        if not options.interactor:
            # Mount a copy, because the original input could be reopened for writing through /proc.
            more += ["--perms", "0444", "--ro-bind-data", "0", "/input"]
        for number, copy in enumerate(options.copy):
            more += bind_arguments(
                copy, Path("/copies", str(number), "" if copy.is_dir() else copy.name)
            )
        tools = [*program.command, program.compiler]
        outside = [
            self.bwrap,
            *bwrap_arguments(tools, program.needs, self.hidden, scratch_mib, more),
        ]
        inside = ["sh", "-c", _start_script(options, scratch_mib), "sh", *program.command]
        # Clear `copy`, because the start script copies the files. Keep `input_file` and
        # `output_file`, which the judge needs for its messages.
        return [*outside, *inside], options._replace(copy=(), relayed_end=True)

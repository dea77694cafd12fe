"""Compiling and running inside bubblewrap, under the judge's limits."""

import os
import shlex
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cardjudge.cli import UserError
from cardjudge.compiling.build_options import Build, Program
from cardjudge.compiling.compiler import COMPILE_SECONDS, CompileError, Printed, failure
from cardjudge.compiling.programs import compile_program
from cardjudge.compiling.staging import stage_with_its_own
from cardjudge.judging import Settings, number_in
from cardjudge.places import cache_folder
from cardjudge.running.helpers import capture
from cardjudge.running.solutions import Ready
from cardjudge.running.walls import bound_at, open_to_all, powerless, scratch_at, walls
from cardjudge.toolchain import install

_RUN_MEBIBYTES = 64
_COMPILE_MEBIBYTES = 512
_COMPILE_LIMITS: Settings = {
    "time-limit": str(COMPILE_SECONDS // 2),
    "memory-limit": "2048",
    "jobs": "1",
}
# The product leaves as a tar, since a folder that is shared with the outside has no limit on size.
_COMPILE_SCRIPT = (
    'to=$1; shift; { "$@" 2>"$to/.errors"; echo $? >"$to/.status"; } | cat >"$to/.output"; '
    'exec tar -cf - -C "$to" .'
)


class Sandbox:
    def __init__(self, hidden: Sequence[Path], classmates: Sequence[Path] = ()) -> None:
        self.hidden = [*hidden, *classmates]
        self.classmates = classmates
        if not shutil.which("bwrap"):
            install(["bubblewrap"])
        self.bwrap = os.path.abspath(shutil.which("bwrap") or "bwrap")
        self.check()

    def check(self) -> None:
        command = self.confine(Program(["true"]), {}).command
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if result.returncode != 0:
            cause = (
                result.stderr.decode(errors="replace").strip() or f"exit code {result.returncode}"
            )
            raise UserError(f"bubblewrap cannot run here: {cause}")

    def compile(self, command: Sequence[str], readable: Sequence[Path], product: Path) -> Printed:
        self._open(readable)
        room = scratch_at(product, _COMPILE_MEBIBYTES)
        inside = [*powerless(_COMPILE_MEBIBYTES << 20).split(), "sh", "-c", _COMPILE_SCRIPT, "sh"]
        words = [self.bwrap, *walls(command, readable, self.hidden, _COMPILE_MEBIBYTES, room)]
        with tempfile.TemporaryDirectory() as folder:
            (nothing := Path(folder, "0.in")).touch()
            [made] = capture(
                [*words, *inside, str(product), *command],
                [nothing],
                Path(folder, "made"),
                _COMPILE_LIMITS,
            )
            if made.result.verdict in ("JE", "RE"):
                raise UserError(f"cannot compile in the sandbox: it {made.cause()}")
            if made.failed:
                raise CompileError(f"error: the compiler {made.cause()}")
            with tarfile.open(made.output) as archive:
                for member in filter(tarfile.TarInfo.isreg, archive):
                    if (file := archive.extractfile(member)) and ".." not in member.name.split("/"):
                        path = product / member.name.lstrip("/")
                        path.parent.mkdir(parents=True, exist_ok=True)
                        path.write_bytes(file.read())
                        path.chmod(member.mode & 0o755 | 0o600)
        status, output, errors = (
            (product / name).read_bytes() for name in (".status", ".output", ".errors")
        )
        if status.strip() != b"0":
            raise failure(int(status), (errors or output)[: 1 << 20].decode(errors="replace"))
        return Printed(os.fsdecode(output), errors.decode(errors="replace"))

    @staticmethod
    def _open(readable: Sequence[Path]) -> None:
        for path in readable:
            if path.is_relative_to(cache_folder()):
                open_to_all(path)

    def confine(self, program: Program, settings: Settings) -> Ready:
        """The working folder is the sandbox's, so the judge's options for it are done here."""
        settings = dict(settings)
        copies, input_file, output_file, _ = (
            settings.pop(name, None) for name in ("copy", "input-file", "output-file", "fresh-dir")
        )
        room = _RUN_MEBIBYTES + (number_in(settings, "output-limit", 64) if output_file else 0)
        # Another user may not open the judge's pipes again as /dev/stdout unless they allow it.
        steps = ["chmod 666 /proc/self/fd/1 /proc/self/fd/2"] * (os.geteuid() == 0)
        more, source = [], ""
        if "interactor" not in settings:
            # A copy, since the test's own file could be opened for writing through /proc.
            more, source = ["--perms", "0444", "--ro-bind-data", "0", "/input"], "</input"
        elif steps:
            steps[0] += " /proc/self/fd/0"
        for number, copy in enumerate(map(Path, copies if isinstance(copies, list) else [])):
            more += bound_at(copy, Path("/copies", str(number), "" if copy.is_dir() else copy.name))
            steps.append(
                f"cp -R /copies/{number}/. . && find . -mindepth 1 -exec chmod a+rwX {{}} +"
            )
        drop = powerless(int(room * (1 << 20)))
        if output_file:
            steps.append(f"rm -f {(written := shlex.quote(f'./{output_file}'))}")
        if input_file:
            steps.append(
                f"cp /input {(name := shlex.quote(f'./{input_file}'))} && chmod 666 {name}"
            )
        if output_file:
            lacking = shlex.quote(f"(it did not write the file {output_file})")
            steps.append(f'{drop} "$@" {source} >/dev/null; status=$?')
            steps.append(
                f"[ -f {written} ] && {drop} cat {written} || echo {lacking}; exit $status"
            )
        else:
            steps.append(f'exec {drop} "$@" {source}')
        self._open(program.needs)
        words = walls(program.command, program.needs, self.hidden, room, more)
        return Ready(
            [self.bwrap, *words, "sh", "-c", "; ".join(steps), "sh", *program.command], settings
        )

    def prepare(self, sources: list[Path], settings: Settings, build: Build) -> Ready:
        """Precondition: the sources lie in `build.home`."""
        program = compile_program(sources, build._replace(sandbox=self))
        needs = [*program.needs, *filter(None, [build.home])]
        return self.confine(program._replace(needs=needs), settings)

    def prepare_source(self, source: Path, settings: Settings, build: Build) -> Ready:
        copy, home = stage_with_its_own(source, self.classmates)
        return self.prepare([copy], settings, build._replace(home=home))

"""Running a generator, a reference or a validator on many inputs.

Starting Python takes far longer than most of these scripts run. So a CPython script has *warm*
runs, in forks of an interpreter that has started already (see warm_server.py). Every other run is
*fresh*: the judge starts a new process. A warm run that fails is repeated fresh, and if the two
differ, the script has only fresh runs from then on.
"""

import marshal
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.model import Program, Result
from cardjudge.base.options import Options
from cardjudge.base.processes import cores
from cardjudge.compile.build import Build
from cardjudge.compile.languages import language_of
from cardjudge.compile.program import build_helper
from cardjudge.engine.judge_binary import converse
from cardjudge.judging.evaluate import Output, run_generator, run_helper
from cardjudge.judging.terminal import quoted

_SERVER = Path(__file__).with_name("warm_server.py")
_LAUNCHER = str(_SERVER.with_name("launcher.py"))
# The forks of one server share the order of a set of strings, which a generator may print.
_INPUTS_PER_SERVER = 100
_NO_LIMIT = 1e6  # Seconds. The server limits the time of each run itself.

_Job = tuple[list[str], str, str]  # The arguments, the input's path and the output's path.


class _Server(NamedTuple):
    requests: IO[bytes]
    replies: IO[bytes]


class CrashError(UserError):
    """A helper failed. `stderr` is what it said, such as a traceback."""

    def __init__(self, message: str, stderr: str) -> None:
        super().__init__(message)
        self.quoted_stderr = (
            quoted("stderr", stderr.encode(), verbose=True) + "\n" if stderr else ""
        )


def build_trusted(source: Path, role: str, build: Build, records: Path | None = None) -> Program:
    """Build a reference, a generator or a validator. In Python, it runs through launcher.py."""
    program, language = build_helper(source, role, build), language_of(source)
    if not language or language.family != "python" or "{main}" not in language.run:
        return program  # A `run` command from config.toml may not take another script.
    *python, script = program.command
    # With -c, the build keeps a file beside the script from hiding a standard module.
    python, place = (python[:-2], "last") if "-c" in python else (python, "first")
    return program._replace(command=[*python, _LAUNCHER, place, str(records or "-"), script])


def _can_be_warm(program: Program, options: Options) -> bool:
    """Forking without exec is not safe on macOS. Only the judge fills a working folder."""
    return (
        sys.platform == "linux"
        and not os.environ.get("CARDJUDGE_FRESH_PYTHON")
        and program.command[:3] == [os.path.abspath(sys.executable), "-B", _LAUNCHER]
        and not (options.copy or options.input_file or options.output_file)
    )


class Helper(ExitStack):
    """A program that is not on trial. Its servers end with the `with` block."""

    def __init__(
        self, program: Program, options: Options, good_exits: Collection[int] = (0,)
    ) -> None:
        super().__init__()
        self.program, self.options, self.good_exits = program, options, good_exits
        self.jobs = int(options.jobs or cores())
        self.is_launched = _LAUNCHER in program.command
        self.slowest = 0.0  # The CPU time of the longest `run_fresh` that ended well.
        self.is_warm = _can_be_warm(program, options)
        self.needs_confirming = self.is_warm  # Some output in use may be from a warm run.
        self._servers: list[_Server] = []
        self._generated = 0  # How many inputs the present servers have made.
        self._confirmed_exits: set[int | None] = set()  # Fresh runs have failed with these too.

    def _start_server(self) -> _Server:
        words, most_bytes = self.program.command, int(self.options.output_limit * (1 << 20))
        command = [*words[:2], str(_SERVER), str(most_bytes), *words[3:]]
        options = self.options._replace(time_limit=_NO_LIMIT, wall_limit=_NO_LIMIT)
        process = self.enter_context(converse(command, options)).process
        assert process.stdin and process.stdout
        return _Server(process.stdin, BufferedReader(process.stdout))  # type: ignore[type-var]

    def _warm_results(self, jobs: list[_Job]) -> list[Result | None]:
        """None for each job that was not run to its end."""
        results: list[Result | None] = [None] * len(jobs)
        count = min(self.jobs, len(jobs)) if self.is_warm else 0
        self._servers += (self._start_server() for _ in range(count - len(self._servers)))
        for first, server in enumerate(self._servers[:count]):
            with suppress(BrokenPipeError):
                server.requests.write(marshal.dumps(jobs[first::count]))
        for first, server in enumerate(self._servers[:count]):
            # The line is empty if the judge has stopped the server at the memory limit.
            for turn, reply in enumerate(server.replies.readline().split()):
                code, is_unread = map(int, reply.split(b","))
                result = Result("", "RE" if code else "NA", exit_code=code)
                results[first + turn * count] = result._replace(ignored_input=bool(is_unread))
        if None in results:
            self.stop_warm_runs()
        return results

    def stop_warm_runs(self) -> None:
        self.is_warm = False
        self.stop_servers()

    def stop_servers(self) -> None:
        """The next warm run starts new servers."""
        self.close()
        self._servers.clear()
        self._generated = 0

    def _merged(
        self, warm: Sequence[Result | None], paths: Sequence[Path], fresh: dict[int, Output]
    ) -> list[Output]:
        """The fresh outputs take the place of the warm ones, also on disk."""
        results = list(warm)
        for index, output in fresh.items():
            self._confirmed_exits.add(output.result.exit_code)
            if (result := warm[index]) and result.exit_code != output.result.exit_code:
                self.stop_warm_runs()
            results[index] = output.result
            output.path.replace(paths[index])
        return [Output(each, path) for each, path in zip(results, paths, strict=True) if each]

    def generate(
        self, calls: Sequence[str], paths: Sequence[Path], scratch: Path, *, is_replay: bool = False
    ) -> list[Output]:
        """Run a generator once for each line of arguments, and save its outputs at `paths`.

        Replays keep their servers, and so the order of a set. A replay that fails is not repeated.
        """
        jobs = [
            ([*map(os.fsdecode, call.encode().split())], os.devnull, str(path))
            for call, path in zip(calls, paths, strict=True)
        ]
        warm = self._warm_results(jobs) if is_replay else []
        most = _INPUTS_PER_SERVER * self.jobs
        while len(warm) < len(jobs):
            if self._generated == most:
                self.stop_servers()
            part = jobs[len(warm) :][: most - self._generated]
            self._generated += len(part)
            warm += self._warm_results(part)
        again = [
            at for at, each in enumerate(warm) if not each or (each.exit_code and not is_replay)
        ]
        fresh = self.generate_fresh([calls[index] for index in again], scratch) if again else []
        return self._merged(warm, paths, dict(zip(again, fresh, strict=True)))

    def generate_fresh(self, calls: Sequence[str], scratch: Path) -> list[Output]:
        return run_generator(self.program, calls, scratch, self.options)

    def run(
        self, inputs: Sequence[Path], paths: Sequence[Path], scratch: Path, *, needs_causes: bool
    ) -> list[Output]:
        """Run on each input, and save the outputs at `paths`.

        Without `needs_causes`, a warm run that fails is repeated only if its exit code is new.
        """
        jobs: list[_Job] = [([], str(a), str(b)) for a, b in zip(inputs, paths, strict=True)]
        was_warm, warm = self.is_warm, self._warm_results(jobs)
        trusted = {*self.good_exits, *(() if needs_causes else self._confirmed_exits)}
        again = [at for at, each in enumerate(warm) if not each or each.exit_code not in trusted]
        for index in again if was_warm else ():
            paths[index].unlink(missing_ok=True)  # The judge could take it for the input's answer.
        fresh = self.run_fresh([inputs[index] for index in again], scratch) if again else []
        return self._merged(warm, paths, dict(zip(again, fresh, strict=True)))

    def run_fresh(self, inputs: Sequence[Path], scratch: Path) -> list[Output]:
        """The inputs must have no answers beside them."""
        outputs = run_helper(self.program, inputs, scratch / "fresh", self.options)
        ended = (each.result for each in outputs if each.result.exit_code in self.good_exits)
        self.slowest = max([self.slowest, *(result.cpu_seconds for result in ended)])
        return outputs

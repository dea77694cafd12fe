"""One student's work, from the files handed in to a mark."""

import re
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, printable
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.compiler import CompileError
from cardjudge.compiling.entry_points import UnclearProgramError, program_among
from cardjudge.compiling.languages import HEADER_ENDINGS, language_of
from cardjudge.compiling.programs import compile_program
from cardjudge.compiling.staging import stage
from cardjudge.judging import Settings, TestResult, judge_with_text, number_in
from cardjudge.marking.roster import HandInError, Student
from cardjudge.running.sandbox import Sandbox
from cardjudge.running.solutions import Ready
from cardjudge.running.task import Task
from cardjudge.scoring import Scheme

MOST_SOURCE_MEBIBYTES = 8
VERDICT_WORDS = {
    "AC": "Accepted",
    "PC": "Partly correct",
    "WA": "Wrong answer",
    "TLE": "Too slow",
    "MLE": "Too much memory",
    "OLE": "Too much output",
    "RE": "Crashed",
    "CE": "Does not compile",
    "NP": "No program to run",
    "JE": "Not marked, through no fault of the student's",
}


class Mark(NamedTuple):
    student: str
    verdict: str
    reason: str
    scores: list[float] | None  # For each group. None for a JE, which is no zero.
    program: str = ""
    results: tuple[TestResult, ...] = ()
    details: tuple[str, ...] = ()  # The judge's evidence for each result, or the compiler's words.


def _listed(names: list[str]) -> str:
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")


def _find_program(files: dict[str, Path]) -> tuple[list[Path], Path]:
    """Copies of the sources, with the one that starts the program first, and their home."""
    kept = {
        name: path
        for name, path in files.items()
        if language_of(path) or path.suffix.lower() in HEADER_ENDINGS
    }
    if not any(map(language_of, kept.values())):
        raise HandInError(
            f"No source file was handed in, only {_listed(list(files))}."
            if files
            else "Nothing was handed in."
        )
    if sum(path.stat().st_size for path in kept.values()) > MOST_SOURCE_MEBIBYTES << 20:
        raise HandInError(f"The sources come to more than {MOST_SOURCE_MEBIBYTES} MiB.")
    home = stage(kept)
    # A folder and a zip of it hold the same program.
    distinct = {(Path(name).name, (home / name).read_bytes()): home / name for name in kept}
    sources = sorted(filter(language_of, distinct.values()))
    if not any(source.read_bytes().strip() for source in sources):
        raise HandInError(f"The source file is empty: {_listed(list(kept))}.")
    try:
        return program_among(sources), home
    except UnclearProgramError as error:
        names = _listed([str(path.relative_to(home)) for path in error.candidates or sources])
        cause = (
            f"each of {names} could be it"
            if error.candidates
            else f"none of {names} clearly starts it"
        )
        raise HandInError(
            f"Cannot tell which program is meant: {cause}. Hand in one program."
        ) from None


def _reason(results: list[TestResult]) -> str:
    failures = [result for result in results if result.verdict != "AC"]
    if not failures:
        return ""
    first = failures[0]
    cause = first.message.partition("; stderr: ")[0]
    # Through bubblewrap, a signal arrives as an exit code.
    with suppress(ValueError):
        number = (first.exit_code or 0) - 128 if first.verdict == "RE" else 0
        cause = f"ended with {signal.Signals(number).name} ({signal.strsignal(number)})"
    passed = f"Passed {len(results) - len(failures)} of {len(results)} tests."
    return f"{VERDICT_WORDS[first.verdict]} on test {first.name}: {cause[:200]}. {passed}"


class Marker(NamedTuple):
    task: Task
    scheme: Scheme
    build: Build
    sandbox: Sandbox | None

    def _prepare(self, sources: list[Path], home: Path) -> Ready:
        settings: Settings = self.task.settings | {"jobs": "1", "quiet": True}
        # As in a project whose headers have a folder of their own.
        headers = {path.parent for path in home.rglob("*") if path.suffix.lower() in HEADER_ENDINGS}
        flags = [f"-iquote{folder}" for folder in sorted(headers)]
        build = self.build._replace(
            home=home, flags=flags, memory_mib=number_in(settings, "memory-limit", 256)
        )
        if self.sandbox:
            return self.sandbox.prepare(sources, settings, build)
        return Ready(compile_program(sources, build).command, settings | {"fresh-dir": True})

    def _judge(self, name: str, program: str, ready: Ready) -> Mark:
        results, text = judge_with_text(self.task.paths, *ready)
        if self.sandbox and any("stderr: bwrap: " in result.message for result in results):
            self.sandbox.check()
        results = [
            result._replace(name=own) for own, result in zip(self.task.names, results, strict=True)
        ]
        blocks = iter(re.split(r"(?m)^(?=\S)", text)[1:])
        details = [
            "" if result.verdict == "AC" else next(blocks).partition("\n")[2] for result in results
        ]
        for result in results:
            if result.verdict == "JE":
                raise UserError(f"test {result.name}: {result.message}")
        verdict = next((result.verdict for result in results if result.verdict != "AC"), "AC")
        scores = self.scheme.scores({result.name: result for result in results})
        return Mark(
            name,
            verdict,
            _reason(results),
            list(scores.values()),
            program,
            tuple(results),
            tuple(details),
        )

    def mark(self, student: Student) -> Mark:
        """Whatever goes wrong costs this row alone."""
        name, program = printable(student.name), ""
        nothing = [0.0] * len(self.scheme.members)
        try:
            with tempfile.TemporaryDirectory() as scratch:
                sources, home = _find_program(student.files(Path(scratch)))
            program = printable(_listed([str(source.relative_to(home)) for source in sources]))
            return self._judge(name, program, self._prepare(sources, home))
        except HandInError as error:
            return Mark(name, "NP", printable(str(error)), nothing)
        except CompileError as error:
            reason = f"{VERDICT_WORDS['CE']}: {printable(error.first_error().strip()[:200])}"
            words = "\n".join(printable(line.expandtabs()[:300]) for line in error.lines()[:40])
            return Mark(name, "CE", reason, nothing, program, details=(words,))
        except (UserError, OSError) as error:
            return Mark(
                name, "JE", f"{VERDICT_WORDS['JE']}: {printable(str(error))}", None, program
            )

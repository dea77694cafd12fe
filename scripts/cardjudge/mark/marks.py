"""One student's work, from the files handed in to a mark."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from cardjudge.compile.build import Build
from cardjudge.compile.entry_points import UnclearProgramError, program_among
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.compile.staging import stage
from cardjudge.console import printable
from cardjudge.errors import UserError
from cardjudge.evaluate import evaluate
from cardjudge.mark.roster import HandInError, Student
from cardjudge.model import Run
from cardjudge.problem import Problem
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
    """A student's run, which has the student's name, and what marking adds to it."""

    run: Run
    scores: list[float] | None  # For each group. None for a JE, which is no zero.
    program: str = ""
    no_program: str = ""  # Why there was nothing to run.

    @property
    def verdict(self) -> str:
        return "NP" if self.no_program else self.run.verdict

    @property
    def reason(self) -> str:
        run, words = self.run, VERDICT_WORDS[self.verdict]
        if self.no_program:
            return printable(self.no_program)
        if run.obstacle:
            return f"{words}: {printable(run.obstacle)}"
        if run.compile_error:
            return f"{words}: {printable(run.compile_error.first_error().strip()[:200])}"
        for name, result in run.results.items():
            if result.verdict != "AC":
                passed = f"Passed {run.total - len(run.failures)} of {run.total} tests."
                return f"{words} on test {name}: {result.cause[:200]}. {passed}"
        return ""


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


class Marker(NamedTuple):
    problem: Problem
    scheme: Scheme
    build: Build

    def _run(self, sources: list[Path], home: Path) -> Run:
        # As in a project whose headers have a folder of their own.
        headers = {path.parent for path in home.rglob("*") if path.suffix.lower() in HEADER_ENDINGS}
        flags = [f"-iquote{folder}" for folder in sorted(headers)]
        problem = self.problem.changed({"jobs": 1, "fresh_dir": True})
        run = evaluate(problem, sources, self.build._replace(home=home, flags=flags))
        for name, result in run.results.items():
            if result.verdict == "JE":
                raise UserError(f"test {name}: {result.message}")
        return run

    def mark(self, student: Student) -> Mark:
        """Whatever goes wrong costs this row alone."""
        nothing, program = Run(printable(student.name), len(self.problem.tests)), ""
        try:
            with tempfile.TemporaryDirectory() as scratch:
                sources, home = _find_program(student.files(Path(scratch)))
            program = printable(_listed([str(source.relative_to(home)) for source in sources]))
            run = self._run(sources, home)._replace(name=nothing.name, reads=frozenset())
            return Mark(run, list(self.scheme.scores(run.results).values()), program)
        except HandInError as error:
            return Mark(nothing, [0.0] * len(self.scheme.members), no_program=str(error))
        except (UserError, OSError) as error:
            return Mark(nothing._replace(obstacle=str(error)), None, program)

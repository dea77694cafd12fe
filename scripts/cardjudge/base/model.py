"""What passes along the pipeline: tests, a built program, and the run that comes of them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cardjudge.base.errors import CompileError
from cardjudge.base.options import Options

# The line of standard error that names a crash. Python prints it last, but other languages print a
# stack trace after it.
_NAMES_A_CRASH = re.compile(
    r"[\w.]*(?:Error|Exception)\b|Caused by: |panic: |fatal error: |thread .* panicked|  what\(\):"
)


class Test(NamedTuple):
    name: str  # Relative to the folder of tests. A group's patterns match this name.
    input: Path
    answer: Path | None = None
    # Only a package's tests have these: the program's arguments, the files that its working folder
    # holds, and changes to the problem's options.
    arguments: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    changes: tuple[tuple[str, Any], ...] = ()


class Printed(NamedTuple):
    output: bytes
    messages: str


class Confinement(Protocol):
    """What building and judging need from a sandbox."""

    @property
    def classmates(self) -> Sequence[Path]:
        """Other people's sources, which must not be copied into the sandbox with a program."""

    def compile(self, command: Sequence[str], readable: Sequence[Path], product: Path) -> Printed:
        """Run a compiler in the sandbox, and keep the files that it writes in `product`."""

    def confine(
        self, program: "Program", options: Options, inputs: Sequence[Path]
    ) -> tuple[list[str], Options]:
        """Return the command and options that make the judge run the program in the sandbox."""


class Program(NamedTuple):
    command: list[str]
    needs: Sequence[Path] = ()  # The paths that a sandbox must let it read, besides its runtime.
    compiler: str = ""  # A sandbox must show its installation, which has the runtime libraries.
    product: Path | None = None  # The compiler's output, such as Java's folder of classes.
    files: tuple[Path, ...] = ()  # The files to copy into its working folder.
    reads: frozenset[Path] = frozenset()  # The sources and headers that it was built from.
    warnings: str = ""
    out_of_memory_text: tuple[str, ...] = ()  # What its runtime says when it is refused memory.
    debug: bool = False
    sandbox: Confinement | None = None


class Result(NamedTuple):
    """One test in the judge's JSON report."""

    name: str  # As reports show it, with the tests' folder.
    verdict: str
    cpu_seconds: float = 0
    wall_seconds: float = 0
    memory_kib: int = 0
    exit_code: int | None = None
    signal: int | None = None
    message: str = ""
    points: float | None = None

    position: int = 0  # In natural order, among the tests of one call of the judge.
    turn: int = 0  # In the order of judging, where samples come first.
    short_name: str = ""  # As the judge's text report shows it.
    is_explained: bool = False  # The judge chose it as the best of its failures to explain.
    stderr: str = ""
    output_start: str = ""  # The first 8 KiB of the output, for a test that did not pass.
    # The parts of a failure's explanation. The excerpts are indented lines, ready to print.
    cause: str = ""
    notes: Sequence[str] = ()  # What is easy to miss, such as CRLF in the input.
    advice: Sequence[str] = ()  # Options to try.
    excerpts: str = ""  # Of the input, the answer and the output. It may name the input's path.
    output_excerpt: str = ""  # The same without the input.
    unfinished_excerpt: str = ""  # After a crash or a limit: where the output differs or stops.
    stderr_excerpt: str = ""
    feedback: Mapping[str, str] = {}  # An ICPC validator's files, by their names.
    output_line: int = 0  # Of the first difference, from 1; 0 if there is none.
    answer_line: int = 0
    # What the judge saw of a program that did not pass.
    input_read: int = 0
    ignored_input: bool = False
    printed: bool = False
    printed_instead_of_file: bool = False
    output_was_right: bool = False  # Only after RE.
    file_left: str = ""

    def ending(self) -> str:
        """Return the cause. After a crash, add the line of standard error that explains it."""
        lines = self.stderr.strip().splitlines()
        if not lines or self.verdict != "RE":
            return self.cause
        telling = list(filter(_NAMES_A_CRASH.match, lines)) or lines
        return f"{self.cause}: {telling[-1].strip()[:400]}"


class FailingCase(NamedTuple):
    """The lines of a failed test on which the program fails."""

    first_line: int  # Of the input, from 1.
    last_line: int
    input: bytes
    answer: bytes | None  # None if it is not certain which lines of the answer belong to the case.
    output: bytes
    # These three are None if the lines are not known to start a case, as when there is no count.
    number: int | None = None
    total: int | None = None
    fails_alone: bool | None = None  # Whether it fails in the same way when run alone.

    # Standard error of the case run alone, or else of the input up to the end of the case.
    stderr_excerpt: str = ""
    earlier_input: bytes = b""  # Without a number: the lines before `input`, if there are few.
    is_whole: bool = True  # False if the case may go on after these lines.
    exits: bool = False  # The program exits with status 0 in this case, before the last case.
    reads_all_at_once: bool = False  # So the runs cannot show whether it lost its place.
    loses_place: bool = False  # The program and the reference stop reading at different places.
    test: tuple[bytes, bytes] | None = None  # For --add: an input that fails, and its answer.
    why_no_test: str = ""


class Run(NamedTuple):
    """The outcome of judging one program: a compile error, or else a result for each test."""

    name: str
    total: int  # How many tests there are. It may not have run on them all.
    results: Mapping[str, Result] = {}  # By Test.name, in natural order.
    compile_error: CompileError | None = None
    obstacle: str = ""  # Why it could not be judged.
    # For a program with declared verdicts: how it misses them, or "" if it gets them.
    mismatch: str | None = None
    reads: frozenset[Path] = frozenset()  # The sources of the program, checker and interactor.
    program: Program | None = None
    cases: Mapping[str, FailingCase] = {}  # By Result.name.

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results.values() if result.verdict != "AC"]

    @property
    def verdict(self) -> str:
        if self.obstacle:
            return "JE"
        if self.compile_error:
            return "CE"
        return self.failures[0].verdict if self.failures else "AC"

    @property
    def exit_code(self) -> int:
        if self.obstacle or any(result.verdict == "JE" for result in self.failures):
            return 2
        has_failed = self.verdict != "AC" if self.mismatch is None else self.mismatch
        return 1 if has_failed else 0

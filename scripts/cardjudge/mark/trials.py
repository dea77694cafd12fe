"""Runs a student's programs on the tests, and records what each program did."""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Program, Run
from cardjudge.compile.build import Build
from cardjudge.compile.languages import compiler_version, missing_in
from cardjudge.judging.evaluate import build_for, judge_program
from cardjudge.judging.scoring import Scheme
from cardjudge.mark.programs import Candidate, candidates_in
from cardjudge.mark.tree import Files, Tree
from cardjudge.problem.loading import Problem

MOST_PROGRAMS = 20
LIMIT_VERDICTS = ("TLE", "MLE", "OLE")


class Trial(NamedTuple):
    """The outcome of building and running one program.

    `run.obstacle` is set if the program needs a compiler or a library that was not found.
    """

    parts: Sequence[str]  # Its sources, starting with the entry point.
    run: Run
    scores: list[float]  # One for each group of tests.
    compiler: str = ""  # The compiler's name and version.
    broken: Mapping[str, CompileError] = {}  # The sources that did not compile, by name.
    compiled: frozenset[str] = frozenset()  # The files that went into the built program.
    reads_input: bool = False
    prints: bool = False
    # Why the program does not look like a solution, such as "prints nothing". Otherwise "".
    idleness: str = ""
    missing: str = ""  # The compiler's or the runtime's line about something that it cannot find.
    program: Program | None = None  # As it was run.

    @property
    def score(self) -> float:
        return sum(self.scores)

    @property
    def always_crashes(self) -> bool:
        return {each.verdict for each in self.run.results.values()} == {"RE"}


def _judge_alone(problem: Problem, program: Program) -> Run:
    """Uses one core, since students are marked in parallel. Raises UserError for a JE."""
    run = judge_program(problem.changed({"jobs": 1}), program)
    for name, result in run.results.items():
        if result.verdict == "JE":
            raise UserError(f"test {name}: {result.message}")
    return run._replace(reads=frozenset(), program=None)


class Runner(NamedTuple):
    problem: Problem
    scheme: Scheme
    build: Build

    @property
    def judged_files(self) -> list[str]:
        """The names of the input file and the output file, if the problem has them."""
        options = self.problem.options
        return [name for name in (options.input_file, options.output_file) if name]

    def _scores(self, run: Run) -> list[float]:
        return list(self.scheme.scores(run.results).values())

    def _answers_passed(self, run: Run) -> set[bytes]:
        passed = [test for test in self.problem.tests if run.results[test.name].verdict == "AC"]
        return {test.answer.read_bytes().strip() for test in passed if test.answer}

    def _prints(self, run: Run) -> bool:
        """The judge reports `printed` only for failed tests, so passed tests are asked too."""
        if not run.failures or any(each.printed for each in run.failures):
            return True
        if self.problem.options.checker or self.problem.options.interactor:
            return any(each.verdict in ("AC", "PC") for each in run.results.values())
        return any(self._answers_passed(run))

    def _behaves_differently(self, program: Program, run: Run) -> bool:
        """Whether the program ends or prints differently on any two tests. May run it again."""
        endings = {each.verdict for each in run.results.values()}
        if endings & {"RE", *LIMIT_VERDICTS} and len(endings) > 1:
            return True
        if endings & {*LIMIT_VERDICTS} or not self._prints(run):
            return False
        if len({each.output_start for each in run.failures}) > 1:
            return True
        with TemporaryDirectory() as folder:
            _judge_alone(self.problem.changed({"save_output": Path(folder)}), program)
            outputs = filter(Path.is_file, Path(folder).rglob("*"))
            return len({hash(output.read_bytes()) for output in outputs}) > 1

    def _reads_input(self, program: Program, run: Run) -> bool:
        """The judge sees reads from standard input, but not from a named file or /dev/stdin."""
        if not run.failures or any(each.input_read for each in run.failures):
            return True
        earns = any(self._scores(run))
        if self.problem.options.interactor:
            return earns
        seen_to_ignore = any(each.ignored_input for each in run.failures)
        if run.total == 1:
            return not seen_to_ignore
        if len(self._answers_passed(run)) > 1:
            return True
        is_uncertain = earns or not seen_to_ignore
        return is_uncertain and self._behaves_differently(program, run)

    def is_constant(self, trial: Trial) -> bool:
        """Whether it prints the same for every test, as a starter file with a placeholder does."""
        run = trial.run
        if not trial.program or run.total == 1 or self.problem.options.interactor:
            return False
        if any(each.verdict in ("RE", *LIMIT_VERDICTS) for each in run.failures):
            return False
        return not self._behaves_differently(trial.program, run)

    def _run(self, built: Program, parts: Sequence[str], tree: Tree) -> tuple[Program, Run, bool]:
        """Returns the program as it was run, the run, and whether the program read the input."""
        program = tree.placed(built, parts, self.judged_files, with_data=True)
        run = _judge_alone(self.problem, program)
        if self._reads_input(program, run):
            return program, run, True
        if tree.data and any(each.ignored_input for each in run.failures):
            # Many programs read their author's input.txt if it exists, and else standard input.
            without_data = tree.placed(built, parts, self.judged_files, with_data=False)
            second_run = _judge_alone(self.problem, without_data)
            if self._reads_input(without_data, second_run):
                return without_data, second_run, True
        return program, run, False

    def _idleness(self, trial: Trial) -> str:
        if trial.reads_input and trial.prints:
            return ""
        if self.problem.options.interactor:  # The judge reports neither reading nor printing.
            return "earns nothing"
        if not trial.prints:
            file = self.problem.options.output_file
            return f"writes nothing to {file}" if file else "prints nothing"
        if any(each.ignored_input for each in trial.run.failures):
            return "reads no input"
        return "shows no sign of reading the input"

    def _trial(self, candidate: Candidate, tree: Tree) -> Trial:
        parts = [str(part.relative_to(tree.home)) for part in candidate.parts]
        run, built = Run("", len(self.problem.tests)), candidate.built
        trial = Trial(parts, run, self._scores(run), broken=candidate.broken)
        if isinstance(built, UserError):
            return trial._replace(run=run._replace(obstacle=str(built)))
        if isinstance(built, CompileError):
            run = run._replace(compile_error=built, obstacle=built.encoding_fault)
            messages = "\n".join(built.lines())
        else:
            program, run, reads_input = self._run(built, parts, tree)
            included = [name for name in tree.code if tree.home / name in built.reads]
            trial = trial._replace(
                run=run,
                scores=self._scores(run),
                compiled=frozenset([*parts, *included]),
                reads_input=reads_input,
                prints=self._prints(run),
                program=program._replace(reads=frozenset()),
            )
            trial = trial._replace(idleness=self._idleness(trial))
            messages = "\n".join(each.stderr for each in run.failures if each.verdict == "RE")
        if missing := missing_in(messages, candidate.language):
            run = run._replace(obstacle=f"{parts[0]} needs something that was not found: {missing}")
        compiler = compiler_version(candidate.language.name)
        return trial._replace(run=run, compiler=compiler, missing=missing)

    def has_full_marks(self, trial: Trial) -> bool:
        return trial.run.verdict == "AC" or 0 < self.scheme.most <= trial.score

    def trials(self, tree: Tree) -> list[Trial]:
        """Tries programs until one earns full marks.

        Tries at most MOST_PROGRAMS + 1, so that the caller can tell that there are too many.
        """
        trials = []
        candidates = candidates_in(tree, build_for(self.problem, self.build))
        for candidate in itertools.islice(candidates, MOST_PROGRAMS + 1):
            trials.append(self._trial(candidate, tree))
            if self.has_full_marks(trials[-1]):
                break
        return trials

    def fraction_earned(self, files: Files) -> float:
        """The fraction of full marks, from 0 to 1, that the best program in `files` earns."""
        fractions = [
            1 if self.has_full_marks(each) else each.score and each.score / self.scheme.most
            for each in self.trials(Tree(files))
        ]
        return max(fractions, default=0)

"""One student's work, from the files handed in to a mark. Its programs are run, and not read."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import as_named, is_utf8, listed
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Program, Run
from cardjudge.compile.build import Build
from cardjudge.compile.languages import compiler_version, missing_in
from cardjudge.judging.evaluate import build_for, judge_program
from cardjudge.judging.scoring import Scheme, points_text
from cardjudge.mark.handin import HandIn, handed_in
from cardjudge.mark.programs import Candidate, candidates_in
from cardjudge.mark.roster import Student
from cardjudge.mark.tree import Files, Tree
from cardjudge.problem.loading import Problem

MOST_PROGRAMS = 20


class Mark(NamedTuple):
    student: Student
    run: Run
    scores: list[float] | None  # For each group. None for a JE, which is no zero.
    program: str = ""
    no_program: str = ""  # Why there was nothing to run.
    compiler: str = ""  # Its name and version.


class _Attempt(NamedTuple):
    """What came of one program. Its run has an obstacle if this machine cannot give it its due."""

    parts: Sequence[str]
    run: Run
    scores: list[float]
    reads_input: bool = False
    compiler: str = ""

    @property
    def score(self) -> float:
        return sum(self.scores)

    @property
    def prints(self) -> bool:
        return any(each.printed or each.verdict == "AC" for each in self.run.results.values())

    @property
    def standing(self) -> tuple[float, bool, bool, bool, bool]:
        """Highest for the one that is most likely meant."""
        verdict = self.run.verdict
        return self.score, self.reads_input, verdict == "CE", self.prints, verdict != "WA"


def _earnings(attempts: Sequence[_Attempt]) -> list[str]:
    """Two programs with one first file differ in their other files."""
    firsts = [each.parts[0] for each in attempts]
    return [
        f"{' + '.join(each.parts) if firsts.count(each.parts[0]) > 1 else each.parts[0]} "
        f"earns {points_text(each.score)}"
        for each in attempts
        if each.score
    ]


def _not_run(hand_in: HandIn, tree: Tree) -> str:
    """The files that are no program here, and may be the work itself."""
    names = [*tree.data, *tree.left_out] if tree.sources else list(hand_in.files)
    names = [name for name in names if hand_in.files[name].stat().st_size]
    names = [name for name in names if not Path(name).name.startswith(".")]
    return listed([*hand_in.refusals, *names, *([] if tree.sources else hand_in.compiled)])


def _why_nothing_ran(hand_in: HandIn, tree: Tree) -> str:
    if any(tree.code[name].read_bytes().strip() for name in tree.sources):
        return f"No source has a main: {listed(tree.sources)}."
    if tree.sources:
        return f"The source file is empty: {listed(tree.sources)}."
    if hand_in.links:
        return f"{hand_in.links[0]} is a link to another file; hand in the file itself."
    return "Nothing was handed in."


def _doubt_about(attempts: Sequence[_Attempt], tree: Tree, not_run: str) -> str:
    """Why work without full marks may be worth more than its best program earned, or ""."""
    if lack := next(filter(None, (each.run.obstacle for each in attempts)), ""):
        return "; ".join([lack, *_earnings(attempts)])
    if len({each.score for each in attempts} - {0}) > 1:
        return f"its programs differ: {', '.join(_earnings(attempts))}"
    if len(attempts) > MOST_PROGRAMS:
        return "; ".join([f"it has more than {MOST_PROGRAMS} programs", *_earnings(attempts)])
    if tree.left_out:
        return f"it ran without {listed(tree.left_out)}, which is too much to copy"
    if garbled := [name for name in (*tree.code, *tree.data) if not is_utf8(name)]:
        return f"it may not find {listed(garbled)}, since the name is not UTF-8; unpack the zip"
    if not not_run or any(each.reads_input for each in attempts):
        return ""
    # A program that does not compile had no chance to read, and is the student's own result.
    has_slip = any(each.run.compile_error for each in attempts)
    is_idle = not any(each.prints for each in attempts)
    return "" if has_slip and is_idle else f"no program reads the input, and there is {not_run}"


class Marker(NamedTuple):
    problem: Problem
    scheme: Scheme
    build: Build

    def _judge(self, program: Program) -> Run:
        run = judge_program(self.problem.changed({"jobs": 1}), program)
        for name, result in run.results.items():
            if result.verdict == "JE":
                raise UserError(f"test {name}: {result.message}")
        return run._replace(reads=frozenset(), program=None)

    def _reads_input(self, run: Run) -> bool:
        """The judge sees only the reading of standard input, so other signs count too."""
        options = self.problem.options
        if not run.failures or any(each.input_read for each in run.failures):
            return True
        if options.interactor or options.input_file:
            is_alive = any(each.printed for each in run.failures) and not options.output_file
            return is_alive or any(self.scheme.scores(run.results).values())
        passed = [test for test in self.problem.tests if run.results[test.name].verdict == "AC"]
        return len({test.answer.read_bytes().strip() for test in passed if test.answer}) > 1

    def _run(self, program: Program, parts: Sequence[str], tree: Tree) -> Run:
        run = self._judge(tree.placed(program, parts, with_data=True))
        ignores_input = any(each.ignored_input for each in run.failures)
        if tree.data and ignores_input and not self._reads_input(run):
            # Many programs read their author's input.txt if there is one, and the test otherwise.
            without = self._judge(tree.placed(program, parts, with_data=False))
            return without if self._reads_input(without) else run
        return run

    def _attempt(self, candidate: Candidate, tree: Tree) -> _Attempt:
        parts = [str(part.relative_to(tree.home)) for part in candidate.parts]
        run, built = Run("", len(self.problem.tests)), candidate.built
        zeros = [0.0] * len(self.scheme.members)
        if isinstance(built, UserError):
            return _Attempt(parts, run._replace(obstacle=str(built)), zeros)
        if isinstance(built, CompileError):
            run = run._replace(compile_error=built, obstacle=built.encoding_fault)
            messages = "\n".join(built.lines())
        else:
            run = self._run(built, parts, tree)
            messages = "\n".join(each.stderr for each in run.failures if each.verdict == "RE")
        if missing := missing_in(messages, candidate.language):
            run = run._replace(obstacle=f"{parts[0]} needs what this machine lacks: {missing}")
        return _Attempt(
            parts,
            run,
            list(self.scheme.scores(run.results).values()),
            reads_input=bool(run.results) and self._reads_input(run),
            compiler=compiler_version(candidate.language.name),
        )

    def _is_full(self, attempt: _Attempt) -> bool:
        return attempt.run.verdict == "AC" or 0 < self.scheme.most <= attempt.score

    def _attempts(self, tree: Tree) -> list[_Attempt]:
        """Up to the first with full marks. One over the bound shows that there are more."""
        attempts = []
        candidates = candidates_in(tree, build_for(self.problem, self.build))
        for candidate in itertools.islice(candidates, MOST_PROGRAMS + 1):
            attempts.append(self._attempt(candidate, tree))
            if self._is_full(attempts[-1]):
                break
        return attempts

    def _mark(self, student: Student, hand_in: HandIn) -> Mark:
        tree = Tree(hand_in.files)
        attempts, not_run = self._attempts(tree), _not_run(hand_in, tree)
        if not attempts:
            if not_run:
                raise UserError(f"there is no program to run here, only {not_run}")
            nothing, zeros = Run("", len(self.problem.tests)), [0.0] * len(self.scheme.members)
            return Mark(student, nothing, zeros, no_program=_why_nothing_ran(hand_in, tree))
        if self._is_full(best := attempts[-1]):
            doubt = ""
        else:
            blocked = [each for each in attempts if each.run.obstacle]
            best = max(blocked or attempts, key=lambda each: each.standing)
            doubt = _doubt_about(attempts, tree, not_run)
        run, scores = best.run._replace(obstacle=doubt), None if doubt else best.scores
        return Mark(student, run, scores, as_named(listed(best.parts)), compiler=best.compiler)

    def mark(self, student: Student) -> Mark:
        """Whatever goes wrong costs this row alone."""
        try:
            if student.doubt:
                raise UserError(student.doubt)
            with handed_in(student.entries) as hand_in:
                return self._mark(student, hand_in)
        except (UserError, OSError) as error:
            return Mark(student, Run("", len(self.problem.tests), obstacle=str(error)), None)

    def share_earned(self, files: Files) -> float:
        """By the best program among these files, from 0 to 1."""
        shares = [
            1 if self._is_full(each) else each.score and each.score / self.scheme.most
            for each in self._attempts(Tree(files))
        ]
        return max(shares, default=0)

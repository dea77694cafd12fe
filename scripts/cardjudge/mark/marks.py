"""One student's work, from the files handed in to a mark."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import as_named
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Program, Run
from cardjudge.compile.build import Build
from cardjudge.compile.entry_points import Source
from cardjudge.compile.program import build_program
from cardjudge.judging.evaluate import build_for, judge
from cardjudge.judging.scoring import Scheme
from cardjudge.mark import finding, obstacles
from cardjudge.mark.handin import HandIn, HandInError, handed_in, refusal_of
from cardjudge.mark.roster import Student, listed
from cardjudge.mark.tree import Tree
from cardjudge.problem.loading import Problem


class Mark(NamedTuple):
    student: Student
    run: Run
    scores: list[float] | None  # For each group. None for a JE, which is no zero.
    program: str = ""
    no_program: str = ""  # Why there was nothing to run.


def _why_no_source(hand_in: HandIn) -> Exception:
    if cause := obstacles.unreadable_work(hand_in):
        return UserError(cause)
    if hand_in.refusals:
        return refusal_of(hand_in.refusals[0])
    if hand_in.links:
        link = hand_in.links[0]
        return HandInError(f"{link} is a link to another file; hand in the file itself.")
    if names := [*hand_in.files, *hand_in.compiled]:
        return HandInError(f"No source file was handed in, only {listed(names)}.")
    return HandInError("Nothing was handed in.")


def _start_of(hand_in: HandIn, sources: Sequence[Source], project: str) -> Source:
    names = [str(source.path) for source in sources if source.family]
    if not names:
        raise _why_no_source(hand_in)
    if not any(source.text.strip() for source in sources if source.family):
        raise HandInError(f"The source file is empty: {listed(names)}.")
    candidates = finding.candidates_among(sources, project)
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        cause = f"each of {listed([str(each.path) for each in candidates])} could be it"
    else:
        cause = f"none of {listed(names)} clearly starts it"
    raise HandInError(f"Cannot tell which program is meant: {cause}. Hand in one program.")


class Marker(NamedTuple):
    problem: Problem
    scheme: Scheme
    build: Build

    def _build(
        self, tree: Tree, sources: Sequence[Source], choices: Sequence[list[Path]]
    ) -> tuple[Program, list[Path]]:
        """If no choice of parts compiles, the error is that of the first."""
        # A project may keep its headers in any folder, and include them with "" or with <>.
        folders = sorted({tree.home / up for each in sources for up in each.path.parents})
        flags = [f"{flag}{folder}" for flag in ("-iquote", "-idirafter") for folder in folders]
        build = build_for(self.problem, self.build)
        build = build._replace(home=tree.home, is_project=True, flags=flags)
        errors = []
        for parts in choices:
            try:
                return build_program([tree.home / part for part in parts], build), parts
            except CompileError as error:
                errors.append(error)
        raise errors[0]

    def _judge(self, program: Program) -> Run:
        run = judge(self.problem.changed({"jobs": 1, "fresh_dir": True}), program)
        for name, result in run.results.items():
            if result.verdict == "JE":
                raise UserError(f"test {name}: {result.message}")
        return run._replace(reads=frozenset())

    def _scores(self, run: Run) -> list[float]:
        return list(self.scheme.scores(run.results).values())

    def _run(self, program: Program, tree: Tree) -> Run:
        run = self._judge(tree.with_own_files(program))
        if run.failures and tree.names_its_data():
            # Many programs read their author's input.txt if there is one, and the test otherwise.
            without = self._judge(program)
            if sum(self._scores(without)) > sum(self._scores(run)):
                return without
        return run

    def _mark(self, student: Student, hand_in: HandIn) -> Mark:
        every_source = finding.read_sources(hand_in.files)
        sources, project = finding.without_copies(every_source), finding.project_text(hand_in.files)
        start = _start_of(hand_in, sources, project)
        tree = Tree(hand_in.files, every_source, start)
        choices = finding.choices_of_parts(start, sources, project)
        work = [start, *finding.work_among(sources)]
        try:
            program, parts = self._build(tree, sources, choices)
        except CompileError as error:
            run, parts = Run("", len(self.problem.tests), compile_error=error), choices[0]
            obstacle = next(
                obstacles.before_compiling(hand_in, work, start.family), error.encoding_fault
            )
        else:
            run, obstacle = self._run(program, tree), ""
            if run.failures and not any(self._scores(run)):
                obstacle = next(obstacles.before_running(hand_in, work, start.family), "")
        scores = None if obstacle else self._scores(run)
        names = as_named(listed(list(map(str, parts))))
        return Mark(student, run._replace(obstacle=obstacle), scores, names)

    def mark(self, student: Student) -> Mark:
        """Whatever goes wrong costs this row alone."""
        nothing = Run("", len(self.problem.tests))
        try:
            if student.doubt:
                raise UserError(student.doubt)
            with handed_in(student.entries) as hand_in:
                return self._mark(student, hand_in)
        except HandInError as error:
            return Mark(student, nothing, [0.0] * len(self.scheme.members), no_program=str(error))
        except (UserError, OSError) as error:
            return Mark(student, nothing._replace(obstacle=str(error)), None)

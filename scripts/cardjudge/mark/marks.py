"""Turns the files that one student handed in into a mark.

Scores come only from running programs. The text of the sources is searched too, but only to find
and order the programs to try (programs.py), and to find misspelt includes (tree.py).
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardjudge.base.console import as_named, listed
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Run
from cardjudge.mark.choice import chosen_among, doubt_about
from cardjudge.mark.handin import HandIn, handed_in
from cardjudge.mark.programs import code_without_main
from cardjudge.mark.roster import Student
from cardjudge.mark.tree import Tree
from cardjudge.mark.trials import Runner, Trial
from cardjudge.mark.untried import untried_in


class BrokenSource(NamedTuple):
    name: str
    error: CompileError
    compiler: str


class Mark(NamedTuple):
    student: Student
    run: Run
    scores: list[float] | None  # One for each group. None if the work is left to the teacher.
    program: str = ""
    no_program: str = ""  # Why there was nothing to run.
    compiler: str = ""  # The compiler's name and version.
    # The remaining fields are empty for work with full marks.
    trials: Sequence[Trial] = ()  # Every program that was tried, starting with the chosen program.
    broken: Sequence[BrokenSource] = ()
    not_run: Sequence[str] = ()  # Files that are not programs here, such as a notebook.
    missing: str = ""  # The compiler's or the runtime's line that `run.obstacle` quotes.


def _why_nothing_ran(hand_in: HandIn, tree: Tree) -> str:
    if any(tree.code[name].read_bytes().strip() for name in tree.sources):
        return f"No source has a main: {listed(tree.sources)}."
    if tree.sources:
        return f"The source file is empty: {listed(tree.sources)}."
    if hand_in.links:
        return f"{hand_in.links[0]} is a link to another file; hand in the file itself."
    return "Nothing was handed in."


def _only_other_files(student: Student, names: Sequence[str]) -> str:
    if set(student.entries) == set(student.receipts):
        return f"no file was attached; look for typed text in the receipt, {listed(names)}"
    return f"there is no program to run here, only {listed(names)}"


def _broken_sources(trials: Sequence[Trial]) -> list[BrokenSource]:
    """A source that fails in one program and compiles in another, like a second main, is sound."""
    sound = {name for trial in trials for name in trial.compiled}
    broken: dict[str, BrokenSource] = {}
    for trial in trials:
        for name, error in trial.broken.items():
            if name not in sound:
                broken.setdefault(name, BrokenSource(name, error, trial.compiler))
    return list(broken.values())


def _mark_by(student: Student, trial: Trial) -> Mark:
    program = as_named(listed(trial.parts))
    return Mark(student, trial.run, trial.scores, program, compiler=trial.compiler)


def _mark_files(student: Student, hand_in: HandIn, runner: Runner) -> Mark:
    tree = Tree(hand_in.files)
    trials = runner.trials(tree)
    if trials and runner.has_full_marks(trials[-1]):
        return _mark_by(student, trials[-1])

    unused = code_without_main(tree, [each.parts[0] for each in trials]) if trials else []
    untried = untried_in(hand_in, tree, unused, runner.judged_files)
    if not trials:
        nothing, zeros = Run("", len(runner.problem.tests)), [0.0] * len(runner.scheme.members)
        if untried.names:
            run = nothing._replace(obstacle=_only_other_files(student, untried.names))
            return Mark(student, run, None, not_run=untried.names)
        return Mark(student, nothing, zeros, no_program=_why_nothing_ran(hand_in, tree))

    doubt = doubt_about(trials, tree, untried, runner)
    if hand_in.refusals and not doubt:
        doubt = f"the work may be in {listed(hand_in.refusals)}"
    chosen = chosen_among(trials)
    trials = [chosen, *(each for each in trials if each is not chosen)]
    return _mark_by(student, chosen)._replace(
        run=chosen.run._replace(obstacle=doubt),
        scores=None if doubt else chosen.scores,
        trials=trials,
        broken=_broken_sources(trials),
        not_run=untried.names,
        missing=chosen.missing,
    )


def mark_student(student: Student, runner: Runner) -> Mark:
    """An error leaves this student to the teacher, and does not stop the rest of the class."""
    try:
        if student.doubt:
            raise UserError(student.doubt)
        with handed_in(student.entries) as hand_in:
            return _mark_files(student, hand_in, runner)
    except (UserError, OSError) as error:
        return Mark(student, Run("", len(runner.problem.tests), obstacle=str(error)), None)

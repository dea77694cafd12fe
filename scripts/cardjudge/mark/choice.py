"""For work without full marks: which program gives the score, or why the teacher must decide.

A program is idle if it reads no input or prints nothing, like `print("YES")` or a starter file.
An idle program gives the score only if nothing else in the work could be the solution.
"""

from collections.abc import Sequence

from cardjudge.base.console import is_utf8, listed
from cardjudge.judging.scoring import points_text
from cardjudge.mark.tree import Tree
from cardjudge.mark.trials import MOST_PROGRAMS, Runner, Trial
from cardjudge.mark.untried import Untried


def _likelihood(trial: Trial) -> tuple[float | bool, ...]:
    """A sort key that is highest for the program that the student most likely meant."""
    verdict = trial.run.verdict
    works_on_input = trial.reads_input and (trial.prints or verdict != "WA")
    return (
        trial.score,
        works_on_input,
        verdict == "CE",
        trial.reads_input,
        trial.prints,
        verdict != "WA",
    )


def chosen_among(trials: Sequence[Trial]) -> Trial:
    """The program whose results the student's row shows."""
    blocked = [each for each in trials if each.run.obstacle]
    # An idle program's points do not count, but its crash may be the best explanation of a zero.
    eligible = [each for each in trials if not (each.idleness and each.score)]
    return max(blocked or eligible or trials, key=_likelihood)


def _earnings(trials: Sequence[Trial], most: float) -> list[str]:
    """Such as "a.py earns 70". Programs with the same entry point are named by all their files."""
    starts = [each.parts[0] for each in trials]
    return [
        f"{' + '.join(each.parts) if starts.count(each.parts[0]) > 1 else each.parts[0]} "
        f"earns {points_text(each.score, most)}"
        for each in trials
        if each.score
    ]


def _idle_programs(trials: Sequence[Trial]) -> str:
    return listed([f"{each.parts[0]} {each.idleness}" for each in trials])


def _doubt_about_programs(trials: Sequence[Trial], most: float) -> str:
    earnings = _earnings(trials, most)
    if obstacle := chosen_among(trials).run.obstacle:
        return "; ".join([obstacle, *earnings])
    if len(trials) > MOST_PROGRAMS:
        return "; ".join([f"it has more than {MOST_PROGRAMS} programs", *earnings])
    counted = [each for each in trials if not each.idleness]
    if len({each.score for each in counted} - {0}) > 1:
        return f"its programs differ: {', '.join(_earnings(counted, most))}"
    if not counted and len({each.score for each in trials}) > 1:
        return "; ".join([_idle_programs(trials), *earnings])
    return ""


def _doubt_about_data(trials: Sequence[Trial], tree: Tree, untried: Untried) -> str:
    if tree.left_out:
        return f"it ran without {listed(tree.left_out)}, which is too much to copy"
    if garbled := [name for name in (*tree.code, *tree.data) if not is_utf8(name)]:
        return f"it may not find {listed(garbled)}, since the name is not UTF-8; unpack the zip"
    # A program may read its own input.txt instead of the test, or look for a file in vain.
    if untried.data and all(each.idleness for each in trials):
        advice = "see whether it works with the student's own data"
        return f"{_idle_programs(trials)}; {advice}, {listed(untried.data)}"
    return ""


def _not_run(code: Sequence[str]) -> str:
    verb = "was" if len(code) == 1 else "were"
    return f"there is {listed(code)}, which {verb} not run and may hold code"


def _doubt_about_code(chosen: Trial, untried: Untried, runner: Runner) -> str:
    """A zero stands only if all the code was tried. So do points that were earned by luck."""
    if not untried.code:
        return ""
    if chosen.run.compile_error:
        outcome = "does not compile"
    elif chosen.idleness or not chosen.score:
        outcome = chosen.idleness or "earns 0"
    elif runner.is_constant(chosen):
        outcome = "prints the same for every test"
    else:
        return ""
    return f"{chosen.parts[0]} {outcome}, and {_not_run(untried.code)}"


def doubt_about(trials: Sequence[Trial], tree: Tree, untried: Untried, runner: Runner) -> str:
    """Why the work may deserve another score than the chosen program earned, or ""."""
    if doubt := _doubt_about_programs(trials, runner.scheme.most):
        return f"{doubt}; {_not_run(untried.code)}" if untried.code else doubt
    doubt = _doubt_about_code(chosen_among(trials), untried, runner)
    return doubt or _doubt_about_data(trials, tree, untried)

"""`cardjudge stress`: find an input on which a solution is wrong, then shrink it and save it."""

import argparse
import os
import random
import shlex
import sys
import tempfile
import time
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path

from cardjudge.base.console import Progress, printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import numbered, recreate_folder
from cardjudge.base.options import Options
from cardjudge.case.finding import MOST_BYTES, FailedTest, find_case
from cardjudge.case.probes import OutOfTimeError
from cardjudge.case.text import case_text
from cardjudge.commands.flags import add_case_flag, add_compile_flags, add_judge_flags, build_from
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.compile.program import build_our_program, build_program, must_compile
from cardjudge.judging.evaluate import build_for, judge_program, problem_of_inputs, with_built_jury
from cardjudge.judging.helpers import Helper, build_trusted
from cardjudge.judging.terminal import quoted, show_warnings
from cardjudge.problem.loading import bare_problem, load_problem, problem_beside
from cardjudge.problem.new_tests import (
    KnownTestError,
    folder_for_tests,
    save_as_next_test,
    save_test,
)
from cardjudge.problem.rounds import new_test_prefix
from cardjudge.stress.search import Search
from cardjudge.stress.shrink import Shrinker
from cardjudge.stress.trial import VALID_EXITS, Difference, GeneratorError, HelperError, Trial

EXAMPLES = """\
  %(prog)s                            with solution.*, brute.* and gen.* from this folder
  %(prog)s a.cpp brute.cpp gen.py
  %(prog)s a.cpp brute.cpp gen.py --shrink --add
  %(prog)s a.cpp gen.py --interactor interactor.cpp
  %(prog)s bridgepts --solution mine.cpp

exit status: 1 on a difference, 0 after --runs N without one, 2 for a wrong call"""
ENDINGS = (".in", ".ans", ".unshrunk.in", ".unshrunk.ans")
# For each role: the name of its source in a problem's folder, and in the current folder.
ROLES = {
    "solution": ("solution", "solution"),
    "reference": ("reference", "brute"),
    "generator": ("generate", "gen"),
}
_SHOWN_WHOLE = 10  # An input with up to this many lines is shown without a search for its case.


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Try generated inputs until a solution and its reference differ.", EXAMPLES)
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="PROBLEM | SOLUTION REFERENCE GENERATOR",
        help="a problem, or else this folder, supplies the files that are not given",
    )
    add("--solution", type=Path, metavar="FILE", help="the program to test")
    add("--reference", type=Path, metavar="FILE", help="gives the right answers")
    add("--generator", type=Path, metavar="FILE", help="gets a seed as its argument")
    add("--validator", type=Path, metavar="FILE", help="exits 0 or 42 on valid input")
    add("--shrink", action="store_true", help="shrink, though no validator checks the result")
    add(
        "--shrink-time", type=positive_integer, default=120, metavar="SECONDS", help="at most (120)"
    )
    add("--save", metavar="STEM", help="write STEM.in and STEM.ans (stress-NAME-SEED)")
    add("--add", action="store_true", help="save it as the next test near the solution instead")
    add("--runs", type=positive_integer, metavar="N", help="stop after so many inputs (never)")
    add("--seed", type=int, metavar="N", help="the first seed (random)")
    add_case_flag(parser)
    add_compile_flags(parser)
    add_judge_flags(parser, without=("save_output", "fail_fast", "quiet"))
    arguments = parser.parse_intermixed_args(words)

    files, arguments.problem = arguments.files, None
    if (
        files
        and not Path(files[0]).is_file()
        and (Path(files[0]).is_dir() or not Path(files[0]).suffix)
    ):
        arguments.problem = load_problem(files.pop(0))
    elif files:
        arguments.problem = problem_beside(Path(files[0]))
    elif not arguments.solution:
        arguments.problem = problem_beside(Path("solution"))
    interactive = "interactor" in arguments.changes or (
        arguments.problem
        and (arguments.problem.options.interactor or arguments.problem.interactive)
    )
    free = [role for role in ROLES if not getattr(arguments, role)]
    if interactive and len(files) < len(free) and "reference" in free:
        free.remove("reference")
    if len(files) > len(free):
        parser.error(f"'{files[-1]}' is one file too many")
    vars(arguments).update(zip(free, map(Path, files), strict=False))
    if arguments.problem and not arguments.validator:
        arguments.validator = arguments.problem.source("validate")
    _find_missing_sources(parser, arguments, free[len(files) :])
    return arguments


def _find_missing_sources(parser: Parser, arguments: argparse.Namespace, roles: list[str]) -> None:
    """Find the sources that were not given."""
    problem, taken = arguments.problem, []
    arguments.has_own_reference = bool(
        problem and "reference" in roles and problem.source("reference")
    )
    for role in roles:
        in_problem, here = ROLES[role]
        if problem and role == "solution":
            continue  # The problem's fast program is used, which CMake may have built already.
        source = problem and problem.source(in_problem)
        if not source and (source := bare_problem(Path()).source(here)):
            taken.append(f"{source} as the {role}")
        if not source:
            parser.error(
                f"the {role} is missing: give SOLUTION REFERENCE GENERATOR, or a PROBLEM that has "
                f"them, or put {here}.cpp or {here}.py in this folder"
            )
        setattr(arguments, role, source)
    if taken:
        print(printable(f"taking {', '.join(taken)}"))


def make_trial(arguments: argparse.Namespace, folder: Path, helpers: ExitStack) -> Trial:
    """Build the programs. The helpers' servers end when `helpers` is closed."""
    build = build_from(arguments)
    problem = (arguments.problem or bare_problem(folder)).changed(arguments.changes)
    problem = with_built_jury(problem, build)
    if problem.is_ours and not (arguments.solution or build.debug or build.language):
        solution = build_our_program(problem.name)
    else:
        with must_compile("the solution"):
            source = arguments.solution or problem.program_source
            solution = build_program([source], build_for(problem, build))
        show_warnings(solution)

    def helper(role: str, options: Options, good_exits: Collection[int] = (0,)) -> Helper:
        program = build_trusted(getattr(arguments, role), role, build)
        return helpers.enter_context(Helper(program, options, good_exits))

    options = problem.options
    reference = arguments.reference and helper("reference", options.for_reference())
    generator = helper("generator", options.for_helper())
    validator = arguments.validator and helper("validator", options.for_helper(), VALID_EXITS)
    return Trial(solution, reference, generator, validator, options, folder)


def taken_path(stem: str) -> str | None:
    return next((stem + ending for ending in ENDINGS if os.path.lexists(stem + ending)), None)


def unused_stem(base: str) -> str:
    return next(stem for stem in numbered(base) if not taken_path(stem))


def save(difference: Difference, stem: str) -> None:
    print(f"saved {printable(save_test(stem, difference.input, difference.answer))}")


def show_input(trial: Trial, difference: Difference, seconds: float) -> None:
    """Print the failing case of a long input if one is found, and otherwise the input."""
    text, answer, result, found = difference.input, difference.answer, difference.result, None
    if answer is not None and text.count(b"\n") > _SHOWN_WHOLE and len(text) <= MOST_BYTES:
        failed = FailedTest(trial.solution, trial.options, result, text, answer)
        with suppress(OutOfTimeError):
            found = find_case(
                failed, seconds, lambda: trial.reference.program if trial.reference else None
            )
    print(case_text(found, result, verbose=False) if found else quoted("input", text))


def _shrink(trial: Trial, found: list[Difference], seconds: float) -> bool:
    """Shrink found[0], and keep the smallest difference so far at the end of the list.

    Return False if the time ran out.
    """

    def first_that_differs(texts: list[bytes]) -> int | None:
        best = found[-1].input
        progress.show(f"shrinking: {len(best.splitlines())} lines, {len(best)} bytes")
        if not (difference := trial.first_that_differs(texts)):
            return None
        found[1:] = [difference]
        return difference.index_in_batch

    with Progress() as progress:
        shrinker = Shrinker(found[0].input, first_that_differs, seconds)
        return shrinker.shrink(trial.cases_in(found[0].input, seconds / 2))


def shrunk(
    trial: Trial, original: Difference, stem: str, arguments: argparse.Namespace
) -> Difference:
    seconds, found = arguments.shrink_time, [original]
    try:
        finished = _shrink(trial, found, seconds)
    except KeyboardInterrupt:
        save(found[-1] if trial.is_confirmed(found[-1]) else original, stem)
        print("shrinking was stopped, so that input is not checked, and no test was added")
        raise
    if not trial.is_confirmed(best := found[-1]):
        return shrunk(trial, original, stem, arguments)  # Now with fresh processes.
    try:
        print("shrunk to:" if finished else f"shrunk for {seconds} s (see --shrink-time) to:")
        show_input(trial, best, arguments.case_time)
        print(f"{best.result.verdict}: {best.result.message}")
    finally:
        if arguments.save or not arguments.add:
            save(best, stem)  # Also after Ctrl-C.
    return best


def stem_for(arguments: argparse.Namespace, seed: int) -> str:
    name = arguments.problem.name if arguments.problem else arguments.solution.stem
    return unused_stem(arguments.save or f"stress-{name}-{seed}")


def report_and_save(
    trial: Trial, difference: Difference, seed: int, arguments: argparse.Namespace
) -> None:
    print(f"seed {seed}: {difference.result.verdict}: {difference.result.message}")
    if trial.options.verbose:
        case = recreate_folder(trial.folder / "shown") / f"seed-{seed}.in"
        save_test(str(case.with_suffix("")), difference.input, difference.answer)
        judge_program(problem_of_inputs([case], trial.options).with_live_verdicts(), trial.solution)
    stem = stem_for(arguments, seed)
    has_own_reference = arguments.has_own_reference
    test_stem = stem
    if arguments.shrink or arguments.validator or has_own_reference:
        is_checked = arguments.validator or (
            has_own_reference and (arguments.problem.is_ours or trial.is_strict(difference.input))
        )
        if arguments.save or not arguments.add:
            save(difference, f"{stem}.unshrunk")
        smallest = shrunk(trial, difference, stem, arguments)
        if is_checked:
            difference = smallest
        else:
            print("the shrunk input is unchecked, and may be invalid: only --validator can tell")
            test_stem = f"{stem}.unshrunk"
    else:
        if arguments.save or not arguments.add:
            save(difference, stem)
        show_input(trial, difference, arguments.case_time)
        print("not shrunk: that needs --validator FILE or --shrink")
    if arguments.add:
        if arguments.problem:
            folder, start = arguments.problem.testdata, ""
        else:
            folder = folder_for_tests(arguments.solution.parent)
            start = new_test_prefix(bare_problem(folder), arguments.solution)
        try:
            added = save_as_next_test(folder, difference.input, difference.answer, start)
            print(f"added {printable(added)}")
        except KnownTestError as error:
            print(printable(str(error)))
    else:
        command = shlex.join(["cardjudge", "add", f"{test_stem}.in"])
        print(f"to make it the next test: {printable(command)}")


def search_with_progress(search: Search, runs: int | None) -> Difference | None:
    def show_progress(batch: int) -> None:
        rate = search.count / (time.monotonic() - start)
        progress.show(
            f"{search.count} inputs agree, {rate:.0f} a second; trying seed {search.seed}"
        )
        if search.count % 1000 < batch and search.count != runs and not sys.stderr.isatty():
            print(f"{search.count} inputs agree")

    start = time.monotonic()
    with Progress() as progress:
        return search.run(runs, show_progress)


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    if arguments.save:
        if taken := taken_path(arguments.save):
            raise UserError(f"will not write over {taken}; give another --save STEM")
        Path(arguments.save + ".in").parent.mkdir(parents=True, exist_ok=True)
    destination = Path((arguments.save or "") + ".in").parent
    if not os.access(destination, os.W_OK):
        raise UserError(f"cannot write in {shown(destination)}; give another --save STEM")
    # Small enough for any generator to read into an int.
    first_seed = random.randrange(10**9) if arguments.seed is None else arguments.seed
    with tempfile.TemporaryDirectory() as folder, ExitStack() as helpers:
        trial = make_trial(arguments, Path(folder), helpers)
        print(f"starting at seed {first_seed}")
        search = Search(trial, first_seed)
        try:
            difference = search_with_progress(search, arguments.runs)
        except HelperError as error:
            seed = search.seed + error.index
            print(error.quoted_stderr, end="")
            kept = save_test(stem_for(arguments, seed), error.text, None)
            if isinstance(error, GeneratorError):
                raise UserError(f"{error}; what it printed is in {kept}") from None
            raise UserError(
                f"on the input of seed {seed}, {error}; the input is in {kept}"
            ) from None
        if not difference:
            print(f"no difference in {arguments.runs} inputs")
            return 0
        report_and_save(trial, difference, search.seed + difference.index_in_batch, arguments)
    return 1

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
from typing import NamedTuple

from cardjudge.base.console import Progress, is_utf8, printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import numbered, recreate_folder
from cardjudge.base.model import Result
from cardjudge.base.options import Options
from cardjudge.case.finding import MOST_BYTES, FailedTest, find_case
from cardjudge.case.probes import OutOfTimeError
from cardjudge.case.text import case_text
from cardjudge.commands.flags import (
    add_case_flag,
    add_compile_flags,
    add_judge_flags,
    add_seconds_flag,
    build_from,
)
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.compile.program import build_our_program, build_program, must_compile
from cardjudge.judging.evaluate import build_for, judge_program, problem_of_inputs, with_built_jury
from cardjudge.judging.helpers import Helper, build_trusted
from cardjudge.judging.terminal import quoted, show_warnings
from cardjudge.problem.loading import Problem, bare_problem, load_problem, problem_beside
from cardjudge.problem.new_tests import (
    KnownTestError,
    folder_for_tests,
    save_as_next_test,
    save_test,
)
from cardjudge.problem.rounds import is_one_problem, new_test_prefix
from cardjudge.stress.search import Search
from cardjudge.stress.shrinking import Shrinking
from cardjudge.stress.trial import (
    RECORDS,
    VALID_EXITS,
    Difference,
    GeneratorError,
    HelperError,
    Trial,
)

EXAMPLES = """\
  %(prog)s                            with solution.*, brute.* and gen.* from this folder
  %(prog)s a.cpp brute.cpp gen.py
  %(prog)s a.cpp brute.cpp gen.py --add
  %(prog)s a.cpp brute.cpp gen.py -- 50   run the generator as: gen.py SEED 50
  %(prog)s a.cpp gen.py --interactor interactor.cpp
  %(prog)s bridgepts --solution mine.cpp

exit status: 1 on a difference, 0 after --runs N without one, 2 for a wrong call or a
failure of the generator, the reference or the validator"""
ENDINGS = (".in", ".ans", ".unshrunk.in", ".unshrunk.ans")
# For each role: the name of its source in a problem's folder, and in the current folder.
ROLES = {
    "solution": ("solution", "solution"),
    "reference": ("reference", "brute"),
    "generator": ("generate", "gen"),
}
_SHOWN_WHOLE = 10  # An input with up to this many lines is shown without a search for its case.
_GENERATOR_SECONDS, _TEXT_SECONDS = 5, 120  # For shrinking, without --shrink-time.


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
    add("--shrink", action="store_true", help="cut the text if need be, even with no validator")
    add_seconds_flag(parser, "--shrink-time", None, "at most; 0 turns shrinking off (5)")
    add("--save", metavar="STEM", help="write STEM.in and STEM.ans (stress-NAME-SEED)")
    add("--add", action="store_true", help="save it as the next test near the solution instead")
    add("--runs", type=positive_integer, metavar="N", help="stop after so many inputs (never)")
    add("--seed", type=int, metavar="N", help="the first seed (random)")
    add_case_flag(parser)
    add_compile_flags(parser)
    add_judge_flags(parser, without=("save_output", "fail_fast", "quiet"))
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_intermixed_args(words[:end])
    arguments.generator_arguments = words[end + 1 :]
    for word in arguments.generator_arguments:
        if word.split() != [word] or not is_utf8(word):
            parser.error(f"each argument for the generator must be one word, and '{word}' is not")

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
        parser.error(f"'{files[-1]}' is one file too many; the generator's arguments go after --")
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
        records = folder / RECORDS if role == "generator" else None
        program = build_trusted(getattr(arguments, role), role, build, records)
        return helpers.enter_context(Helper(program, options, good_exits))

    options = problem.options
    reference = arguments.reference and helper("reference", options.for_reference())
    generator = helper("generator", options.for_helper())
    validator = arguments.validator and helper("validator", options.for_helper(), VALID_EXITS)
    return Trial(
        solution, reference, generator, validator, options, folder, arguments.generator_arguments
    )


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
    if found:
        print(case_text(found, result, verbose=False))
        return
    print(quoted("input", text))
    # Without a checker, the verdict's line says where the output differs.
    output = result.output_excerpt if trial.options.checker else ""
    print(output + result.stderr_excerpt, end="")


def verdict_text(result: Result) -> str:
    return f"{result.verdict}: {'; '.join([result.cause, *result.notes, *result.advice])}"


def single_problem(arguments: argparse.Namespace) -> Problem | None:
    """Return the problem, unless its problem.toml only has settings, as for a whole round."""
    problem: Problem | None = arguments.problem
    return (
        problem if problem and (not arguments.solution or is_one_problem(problem.folder)) else None
    )


def stem_for(arguments: argparse.Namespace, seed: int) -> str:
    name = problem.name if (problem := single_problem(arguments)) else arguments.solution.stem
    return unused_stem(arguments.save or f"stress-{name}-{seed}")


class Shrunk(NamedTuple):
    smallest: Difference
    valid: Difference  # The smallest that is known to be valid.
    remark: str = ""
    interrupt: KeyboardInterrupt | None = None


def shrink(trial: Trial, original: Difference, seed: int, arguments: argparse.Namespace) -> Shrunk:
    def show_progress(best: bytes) -> None:
        progress.show(f"shrinking: {len(best.splitlines())} lines, {len(best)} bytes")

    shrinking, interrupt = Shrinking(trial, original, seed, show_progress), None
    seconds, is_checked = arguments.shrink_time, bool(arguments.validator)
    may_cut_text = is_checked or arguments.shrink or arguments.has_own_reference
    limit = seconds or _GENERATOR_SECONDS
    try:
        with Progress() as progress:
            show_progress(original.input)
            if arguments.has_own_reference and not is_checked:
                is_checked = arguments.problem.is_ours or trial.is_strict(original.input)
            start = time.monotonic()
            share = limit / 2 if seconds and is_checked else limit
            shrinking.through_generator(share, text_follows=may_cut_text)
            if is_checked or (may_cut_text and shrinking.has_no_draws):
                limit = seconds or _TEXT_SECONDS
                shrinking.as_text(start + limit - time.monotonic())
    except KeyboardInterrupt as error:
        interrupt = error  # What was found so far is still shown and saved.
    valid = smallest = shrinking.confirmed(len(shrinking.found))
    if not is_checked and shrinking.generated_count < len(shrinking.found):
        valid = shrinking.confirmed(shrinking.generated_count)
    if not smallest or not valid:
        if interrupt:
            return Shrunk(original, original, interrupt=interrupt)
        return shrink(trial, original, seed, arguments)
    remark = ""
    if smallest.input != valid.input:
        remark = "the shrunk input is unchecked, and may be invalid: only --validator can tell"
    elif interrupt:
        remark = "shrinking was interrupted"
    elif shrinking.has_no_draws and not may_cut_text:
        remark = "only tried more seeds: a Python generator that uses `random` would shrink further"
    elif shrinking.timed_out:
        remark = f"shrinking stopped after {limit:g} s; see --shrink-time"
    return Shrunk(smallest, valid, remark, interrupt)


def add_as_test(difference: Difference, arguments: argparse.Namespace) -> None:
    if problem := single_problem(arguments):
        folder, start = problem.testdata, ""
    else:
        folder = folder_for_tests(arguments.solution.parent)
        start = new_test_prefix(bare_problem(folder), arguments.solution)
    try:
        added = save_as_next_test(folder, difference.input, difference.answer, start)
        print(f"added {printable(added)}")
    except KnownTestError as error:
        print(printable(str(error)))


def save_all(
    original: Difference, shrunk: Shrunk, stem: str, arguments: argparse.Namespace
) -> None:
    if arguments.save or not arguments.add:
        save(shrunk.smallest, stem)
        if shrunk.smallest.input != original.input:
            save(original, f"{stem}.unshrunk")
    is_checked = shrunk.smallest.input == shrunk.valid.input
    if arguments.add:
        if not is_checked:
            print("so the test is the smallest failing input that the generator printed:")
            print(quoted("input", shrunk.valid.input))
        add_as_test(shrunk.valid, arguments)
    elif not arguments.save:  # Under a name of the user's own, the input may be a test already.
        name = f"{stem}.in" if is_checked else f"{stem}.unshrunk.in"
        print(f"to make it the next test: {printable(shlex.join(['cardjudge', 'add', name]))}")


def report_and_save(
    trial: Trial, original: Difference, seed: int, arguments: argparse.Namespace
) -> None:
    print(f"seed {seed}: {verdict_text(original.result)}")
    if trial.options.verbose:
        case = recreate_folder(trial.folder / "shown") / f"seed-{seed}.in"
        save_test(str(case.with_suffix("")), original.input, original.answer)
        judge_program(problem_of_inputs([case], trial.options).with_live_verdicts(), trial.solution)
    shrunk = Shrunk(original, original)
    try:
        if arguments.shrink_time != 0:
            shrunk = shrink(trial, original, seed, arguments)
        smallest = shrunk.smallest
        if smallest.input != original.input:
            old, new = len(original.input), len(smallest.input)
            print(f"shrunk from {old:,} bytes to {new:,}:" if new < old else "simplified to:")
        show_input(trial, smallest, 0 if shrunk.interrupt else arguments.case_time)
        if smallest.input != original.input:
            print(verdict_text(smallest.result))
        if shrunk.remark:
            print(shrunk.remark)
    finally:  # Also after Ctrl-C.
        trial.stop_servers()  # They have scratch files too, which are no tests.
        save_all(original, shrunk, stem_for(arguments, seed), arguments)
    if shrunk.interrupt:
        raise shrunk.interrupt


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
    # Hidden, or --add in /tmp would take the inputs in this folder for tests.
    with tempfile.TemporaryDirectory(prefix=".stress") as folder, ExitStack() as helpers:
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

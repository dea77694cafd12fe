"""What `cardjudge stress` does with a difference: shrink it, show it and save it."""

import argparse
import os
import shlex
import time
from contextlib import suppress
from typing import NamedTuple

from cardjudge.base.console import Progress, printable
from cardjudge.base.files import numbered, recreate_folder
from cardjudge.base.model import Result
from cardjudge.case.finding import MOST_BYTES, FailedTest, find_case
from cardjudge.case.probes import OutOfTimeError
from cardjudge.case.text import case_text
from cardjudge.judging.evaluate import judge_program, problem_of_inputs
from cardjudge.judging.terminal import quoted
from cardjudge.problem.loading import Problem, bare_problem
from cardjudge.problem.new_tests import (
    KnownTestError,
    folder_for_tests,
    save_as_next_test,
    save_test,
)
from cardjudge.problem.rounds import is_one_problem, new_test_prefix
from cardjudge.stress.shrinking import Shrinking
from cardjudge.stress.trial import (
    Difference,
    Trial,
)

ENDINGS = (".in", ".ans", ".unshrunk.in", ".unshrunk.ans")
_SHOWN_WHOLE = 10  # An input with up to this many lines is shown without a search for its case.
_GENERATOR_SECONDS, _TEXT_SECONDS = 5, 120  # For shrinking, without --shrink-time.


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

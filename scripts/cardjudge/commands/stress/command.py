"""`cardjudge stress`: build the programs, and search for an input on which they differ."""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path

from cardjudge.base.console import Progress, shown
from cardjudge.base.errors import UserError
from cardjudge.base.options import Options
from cardjudge.commands.flags import (
    build_from,
)
from cardjudge.commands.stress.arguments import parse_arguments
from cardjudge.commands.stress.difference import report_and_save, stem_for, taken_path
from cardjudge.compile.program import build_our_program, build_program, must_compile
from cardjudge.judging.evaluate import build_for, with_built_jury
from cardjudge.judging.helpers import Helper, build_trusted
from cardjudge.judging.terminal import show_warnings
from cardjudge.problem.loading import bare_problem
from cardjudge.problem.new_tests import (
    save_test,
)
from cardjudge.stress.search import Search
from cardjudge.stress.trial import (
    RECORDS,
    VALID_EXITS,
    Difference,
    GeneratorError,
    HelperError,
    Trial,
)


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

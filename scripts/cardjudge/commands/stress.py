"""`cardjudge stress`"""

import argparse
import itertools
import os
import random
import shlex
import tempfile
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import Parser, Progress, UserError, positive_integer, printable, shown
from cardjudge.commands.options import add_compile_options, include_folders
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.compiler import must_compile
from cardjudge.compiling.programs import command_for_tool
from cardjudge.judging import add_judge_options, run_judge, settings_for, settings_from
from cardjudge.new_tests import folder_for_tests, save_as_next_test, save_test
from cardjudge.places import program_path
from cardjudge.problems import Problem, load_problem, problem_beside
from cardjudge.running.helpers import emptied
from cardjudge.running.solutions import Preparer
from cardjudge.running.task import with_compiled_jury
from cardjudge.stress.search import Search
from cardjudge.stress.shrink import Shrinker
from cardjudge.stress.trial import Difference, HelperError, Trial

EXAMPLES = """\
  %(prog)s a.cpp brute.cpp gen.py
  %(prog)s a.cpp brute.cpp gen.py --shrink --add
  %(prog)s a.cpp gen.py --interactor interactor.cpp
  %(prog)s bridgepts --solution mine.cpp

exit status: 1 on a difference, 0 after --runs N without one, 2 for a wrong call"""
ENDINGS = (".in", ".ans", ".unshrunk.in", ".unshrunk.ans")
ROLES = ("solution", "reference", "generator")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Try generated inputs until a solution and its reference differ.", EXAMPLES)
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="PROBLEM | SOLUTION REFERENCE GENERATOR",
        help="a problem supplies the files that are not given",
    )
    add("--solution", type=Path, metavar="FILE", help="the program on trial")
    add("--reference", type=Path, metavar="FILE", help="gives the right answers")
    add("--generator", type=Path, metavar="FILE", help="gets a seed as its argument")
    add("--validator", type=Path, metavar="FILE", help="exits 0 or 42 on valid input")
    add("--shrink", action="store_true", help="shrink, since the reference refuses invalid input")
    add(
        "--shrink-time", type=positive_integer, default=120, metavar="SECONDS", help="at most (120)"
    )
    add("--save", metavar="STEM", help="write STEM.in and STEM.ans (stress-NAME-SEED)")
    add("--add", action="store_true", help="also save it as the next test near the solution")
    add("--runs", type=positive_integer, metavar="N", help="stop after so many inputs (never)")
    add("--seed", type=int, metavar="N", help="the first seed (random)")
    add_compile_options(parser)
    add_judge_options(parser, without=("save-output", "fail-fast", "quiet"))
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
    interactive = arguments.interactor or (arguments.problem and arguments.problem.interactor)
    free = [role for role in ROLES if not getattr(arguments, role)]
    if interactive and len(files) < len(free) and "reference" in free:
        free.remove("reference")
    if len(files) > len(free):
        parser.error(f"'{files[-1]}' is one file too many")
    vars(arguments).update(zip(free, map(Path, files), strict=False))
    arguments.trusts_reference = not arguments.reference
    for role in free[len(files) :]:
        stem = "generate" if role == "generator" else role
        if arguments.problem and role != "solution":
            setattr(arguments, role, arguments.problem.source(stem))
        if not getattr(arguments, role) and not (arguments.problem and role == "solution"):
            parser.error(
                f"the {role} is missing: give SOLUTION REFERENCE GENERATOR, or a PROBLEM "
                "that has them"
            )
    return arguments


def make_trial(arguments: argparse.Namespace, folder: Path) -> Trial:
    problem: Problem | None = arguments.problem
    include, settings = include_folders(arguments), settings_from(arguments)
    settings = with_compiled_jury(settings_for(problem, settings) if problem else settings, include)
    build = Build(include, debug=arguments.debug, language=arguments.language)
    if problem and problem.is_ours and not (arguments.solution or arguments.debug):
        build_programs(problem.name)
        solution = [str(program_path(problem.name))]
    else:
        source = arguments.solution or arguments.problem.program_source
        with must_compile("the solution"):
            solution, settings = Preparer(build)(source, settings)
    build_programs()
    reference, generator, validator = (
        getattr(arguments, role)
        and command_for_tool(getattr(arguments, role), role, Build(include))
        for role in ("reference", "generator", "validator")
    )
    return Trial(solution, reference, generator, validator, settings, folder)


def taken_path(stem: str) -> str | None:
    return next((stem + ending for ending in ENDINGS if os.path.lexists(stem + ending)), None)


def unused_stem(base: str) -> str:
    stems = itertools.chain([base], (f"{base}-{copy}" for copy in itertools.count(2)))
    return next(stem for stem in stems if not taken_path(stem))


def save(difference: Difference, stem: str) -> None:
    print(f"saved {printable(save_test(stem, difference.input, difference.answer))}")


def shrink_and_save(trial: Trial, best: Difference, stem: str, seconds: int) -> Difference:
    def still_differs(text: bytes) -> bool:
        nonlocal best
        progress.show(f"shrinking: {len(best.input.splitlines())} lines, {len(best.input)} bytes")
        try:
            difference = trial.try_text(text)
        except HelperError:
            return False
        best = difference or best
        return difference is not None

    try:
        with Progress() as progress:
            finished = Shrinker(best.input, still_differs, seconds).shrink()
        lines = best.input.decode(errors="surrogateescape").splitlines()
        print("shrunk to:" if finished else f"shrunk for {seconds} s (see --shrink-time) to:")
        for line in lines[:10] + ["..."] * (len(lines) > 10):
            print(f"    {printable(line[:200])}")
        print(f"{best.result.verdict}: {best.result.message}")
    finally:
        save(best, stem)  # Also after Ctrl-C.
    return best


def stem_for(arguments: argparse.Namespace, seed: int) -> str:
    name = arguments.problem.name if arguments.problem else arguments.solution.stem
    return unused_stem(arguments.save or f"stress-{name}-{seed}")


def keep(trial: Trial, difference: Difference, seed: int, arguments: argparse.Namespace) -> None:
    print(f"seed {seed}: {difference.result.verdict}: {difference.result.message}")
    if "verbose" in trial.settings:
        case = emptied(trial.folder / "shown") / f"seed-{seed}"
        save_test(str(case), difference.input, difference.answer)
        run_judge(
            [case.parent],
            trial.solution,
            trial.settings | {"strip-prefix": f"{shown(case.parent)}/"},
            show=True,
        )
    stem = stem_for(arguments, seed)
    if arguments.shrink or arguments.validator or (arguments.trusts_reference and trial.reference):
        save(difference, f"{stem}.unshrunk")
        difference = shrink_and_save(trial, difference, stem, arguments.shrink_time)
    else:
        save(difference, stem)
        print("not shrunk: that needs --validator FILE or --shrink")
    if arguments.add:
        folder = (
            arguments.problem.testdata
            if arguments.problem
            else folder_for_tests(arguments.solution.parent)
        )
        print(f"added {printable(save_as_next_test(folder, difference.input, difference.answer))}")
    else:
        print(f"to make it the next test: cardjudge add {printable(shlex.quote(stem + '.in'))}")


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
    with tempfile.TemporaryDirectory() as folder:
        trial = make_trial(arguments, Path(folder))
        print(f"starting at seed {first_seed}")
        search = Search(trial, first_seed)
        try:
            difference = search.run(arguments.runs)
        except HelperError as error:
            seed = search.seed + error.index
            kept = save_test(stem_for(arguments, seed), error.text, None)
            if str(error).startswith("the generator"):
                raise UserError(f"{error}; what it printed is in {kept}") from None
            raise UserError(
                f"on the input of seed {seed}, {error}; the input is in {kept}"
            ) from None
        if not difference:
            print(f"no difference in {arguments.runs} inputs")
            return 0
        keep(trial, difference, search.seed + difference.index_in_batch, arguments)
    return 1

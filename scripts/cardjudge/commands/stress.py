"""stress.py"""

import argparse
import itertools
import os
import secrets
import sys
import tempfile
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import Parser, Progress, UserError, positive_integer, printable, shown
from cardjudge.compiling.programs import command_for_tool
from cardjudge.judging import add_judge_options, settings_for, settings_from
from cardjudge.places import program_path
from cardjudge.problems import load_problem
from cardjudge.running.solutions import with_compiled_jury
from cardjudge.stress.shrink import Shrinker
from cardjudge.stress.trial import Difference, InvalidInputError, Trial

EXAMPLES = """\
  %(prog)s bridgepts --solution mine.cpp
  %(prog)s --solution a.cpp --reference slow.py --generator gen.py --save case --shrink

exit status: 1 on a difference, 0 after --runs N without one, 2 for a wrong call"""
ENDINGS = (".in", ".ans", ".unshrunk.in", ".unshrunk.ans")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Try generated inputs until a solution and its reference differ.", EXAMPLES)
    add = parser.add_argument
    add("problem", nargs="?", metavar="PROBLEM", help="supplies the files that are not given")
    add("--solution", type=Path, metavar="FILE")
    add("--reference", type=Path, metavar="FILE")
    add("--generator", type=Path, metavar="FILE", help="gets a seed as its argument")
    add("--validator", type=Path, metavar="FILE", help="exits 0 or 42 on valid input")
    add("--shrink", action="store_true", help="shrink, since the reference refuses invalid input")
    add(
        "--shrink-time", type=positive_integer, default=120, metavar="SECONDS", help="at most (120)"
    )
    add("--save", metavar="STEM", help="write STEM.in and STEM.ans (stress-PROBLEM-SEED)")
    add("--runs", type=positive_integer, metavar="N", help="stop after so many inputs (never)")
    add("--seed", type=int, metavar="N", help="the first seed (random)")
    add("-I", dest="include", action="append", default=[], type=Path, metavar="DIR", help="headers")
    add_judge_options(parser, without=("interactor", "save-output", "fail-fast", "quiet"))
    arguments = parser.parse_args(words)
    needed = ("solution", "reference", "generator", "save")
    missing = [f"--{name}" for name in needed if not getattr(arguments, name)]
    if missing and not arguments.problem:
        parser.error(f"give a PROBLEM, or else {', '.join(missing)}")
    return arguments


def make_trial(arguments: argparse.Namespace, folder: Path) -> Trial:
    settings = with_compiled_jury(settings_from(arguments), arguments.include)
    files = {role: getattr(arguments, role) for role in ("solution", "reference", "generator")}
    files["validator"] = arguments.validator
    commands = {}
    if arguments.problem:
        problem = load_problem(arguments.problem)
        settings = settings_for(problem, settings)
        files["reference"] = files["reference"] or problem.folder / "reference.py"
        files["generator"] = files["generator"] or problem.folder / "generate.py"
        if not files["solution"]:
            build_programs(problem.name)
            commands["solution"] = [str(program_path(problem.name))]
    for role, path in files.items():
        if path:
            commands[role] = command_for_tool(path, role, arguments.include)
    build_programs()
    return Trial(
        commands["solution"],
        commands["reference"],
        commands["generator"],
        commands.get("validator"),
        settings,
        folder,
    )


def taken_path(stem: str) -> str | None:
    return next((stem + ending for ending in ENDINGS if os.path.lexists(stem + ending)), None)


def unused_stem(base: str) -> str:
    stems = itertools.chain([base], (f"{base}-{copy}" for copy in itertools.count(2)))
    return next(stem for stem in stems if not taken_path(stem))


def save(difference: Difference, stem: str) -> None:
    for ending, content in ((".in", difference.input), (".ans", difference.answer)):
        with open(stem + ending, "xb") as file:
            file.write(content)
    print(f"saved {printable(stem)}.in and {printable(stem)}.ans")


def search(trial: Trial, first_seed: int, runs: int | None) -> tuple[int, Difference] | None:
    with Progress() as progress:
        for count, seed in enumerate(itertools.islice(itertools.count(first_seed), runs)):
            progress.show(f"{count} inputs agree; trying seed {seed}")
            if count and count % 1000 == 0 and not sys.stderr.isatty():
                print(f"{count} inputs agree")
            try:
                if difference := trial.find_difference(trial.generate(seed)):
                    return seed, difference
            except InvalidInputError as refusal:
                raise UserError(f"on the input of seed {seed}, {refusal}") from None
    return None


def shrink_and_save(trial: Trial, best: Difference, stem: str, seconds: int) -> None:
    def still_differs(text: bytes) -> bool:
        nonlocal best
        progress.show(f"shrinking: {len(best.input.splitlines())} lines, {len(best.input)} bytes")
        try:
            difference = trial.find_difference(text)
        except InvalidInputError:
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
    first_seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    with tempfile.TemporaryDirectory() as folder:
        trial = make_trial(arguments, Path(folder))
        print(f"starting at seed {first_seed}")
        found = search(trial, first_seed, arguments.runs)
        if not found:
            print(f"no difference in {arguments.runs} inputs")
            return 0
        seed, difference = found
        print(f"seed {seed}: {difference.result.verdict}: {difference.result.message}")
        stem = unused_stem(
            arguments.save or f"stress-{load_problem(arguments.problem).name}-{seed}"
        )
        if arguments.shrink or arguments.validator or not arguments.reference:
            save(difference, f"{stem}.unshrunk")
            shrink_and_save(trial, difference, stem, arguments.shrink_time)
        else:
            save(difference, stem)
            print("not shrunk: that needs --validator FILE or --shrink")
    return 1

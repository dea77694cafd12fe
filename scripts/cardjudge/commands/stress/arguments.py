"""The arguments of `cardjudge stress`, with the sources that they leave out."""

import argparse
from pathlib import Path

from cardjudge.base.console import is_utf8, printable
from cardjudge.commands.flags import (
    add_case_flag,
    add_compile_flags,
    add_judge_flags,
    add_seconds_flag,
)
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.problem.loading import bare_problem, load_problem, problem_beside

EXAMPLES = """\
  %(prog)s                            with solution.*, brute.* and gen.* from this folder
  %(prog)s a.cpp brute.cpp gen.py
  %(prog)s a.cpp brute.cpp gen.py --add
  %(prog)s a.cpp brute.cpp gen.py -- 50   run the generator as: gen.py SEED 50
  %(prog)s a.cpp gen.py --interactor interactor.cpp
  %(prog)s bridgepts --solution mine.cpp

exit status: 1 on a difference, 0 after --runs N without one, 2 for a wrong call or a
failure of the generator, the reference or the validator"""
# For each role: the name of its source in a problem's folder, and in the current folder.
ROLES = {
    "solution": ("solution", "solution"),
    "reference": ("reference", "brute"),
    "generator": ("generate", "gen"),
}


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

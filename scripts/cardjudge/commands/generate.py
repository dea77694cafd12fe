"""`cardjudge generate`"""

import tempfile
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import Parser, Progress, printable, shown
from cardjudge.commands.options import add_include_option, include_folders
from cardjudge.compiling.build_options import Build
from cardjudge.generating import Generation
from cardjudge.problems import load_problem


def main(words: list[str]) -> int:
    parser = Parser("Write the tests of a problem's [generate] table, and every missing answer.")
    parser.add_argument("problem", metavar="PROBLEM", help="a problem's name or folder")
    add_include_option(parser)
    arguments = parser.parse_args(words)
    problem = load_problem(arguments.problem)
    build_programs()
    with tempfile.TemporaryDirectory() as scratch, Progress() as progress:
        generation = Generation(problem, Build(include_folders(arguments)), Path(scratch))
        generation.make_inputs(progress)
        generation.make_answers(progress)
        changed, removed = generation.write()
    for verb, paths in (("removed", removed), ("wrote", changed)):
        for path in paths:
            print(f"{verb} {printable(shown(path))}")
    print(f"{len(changed)} files written, {len(generation.made) - len(changed)} unchanged")
    return 0

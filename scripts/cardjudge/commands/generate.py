"""`cardjudge generate`: write a problem's generated tests and any missing answers."""

import tempfile
from pathlib import Path

from cardjudge.base.console import Progress, printable, shown
from cardjudge.commands.flags import add_include_flag, build_from
from cardjudge.commands.frame import Parser
from cardjudge.generate.generation import Generation
from cardjudge.judging.helpers import CrashError
from cardjudge.problem.loading import load_problem


def main(words: list[str]) -> int:
    parser = Parser("Write the tests of a problem's [generate] table, and every missing answer.")
    parser.add_argument("problem", metavar="PROBLEM", help="a problem's name or folder")
    add_include_flag(parser)
    arguments = parser.parse_args(words)
    problem = load_problem(arguments.problem)
    with tempfile.TemporaryDirectory() as scratch, Progress() as progress:
        generation = Generation(problem, build_from(arguments), Path(scratch))
        try:
            generation.make_inputs(progress)
            generation.make_answers(progress)
        except CrashError as error:
            progress.show("")
            print(error.quoted_stderr, end="")
            raise
        changed, removed = generation.write()
    for verb, paths in (("removed", removed), ("wrote", changed)):
        for path in paths:
            print(f"{verb} {printable(shown(path))}")
    print(f"{len(changed)} files written, {len(generation.made) - len(changed)} unchanged")
    return 0

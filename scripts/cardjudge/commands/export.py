"""`cardjudge export`: write a problem as an ICPC problem package."""

import re
from pathlib import Path

from cardjudge.base.console import note, printable
from cardjudge.commands.flags import add_include_flag, build_from
from cardjudge.commands.frame import Parser
from cardjudge.icpc.export import export
from cardjudge.problem.loading import load_problem

EXAMPLES = """\
  %(prog)s bridgepts -o bridgepts.zip        for DOMjudge
  %(prog)s bridgepts -o bridgepts --legacy   for Kattis and its verifyproblem
  %(prog)s bridgepts -o bridgepts            the newest format, 2025-09"""


def main(words: list[str]) -> int:
    parser = Parser("Write a problem as an ICPC package, for DOMjudge or Kattis.", EXAMPLES)
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem's name or folder")
    add(
        "-o",
        dest="output",
        type=Path,
        metavar="DIR|NAME.zip",
        help="a new or empty folder, or a zip for DOMjudge (default: a folder named after the "
        "problem, using only a-z and 0-9)",
    )
    add("--legacy", action="store_true", help="use the legacy format, for Kattis (folder or zip)")
    add_include_flag(parser)
    arguments = parser.parse_args(words)
    problem = load_problem(arguments.problem)
    allowed = re.sub("[^a-z0-9]", "", problem.name.lower()) or "problem"
    output = arguments.output or Path(allowed)
    export(problem, output, build_from(arguments), legacy=arguments.legacy)

    zipped = output.suffix.lower() == ".zip"
    if not re.fullmatch("[a-z0-9]+", output.stem if zipped else output.resolve().name):
        note(
            "the format allows only a-z and 0-9 in a package's name; for Kattis, rename it, as "
            f"to {allowed}"
        )
    use = "in the 2025-09 format; for Kattis give --legacy, and for DOMjudge -o NAME.zip"
    if arguments.legacy:
        use = "in the legacy format, for Kattis"
    elif zipped:
        use = "for DOMjudge's import"
    print(f"wrote {printable(str(output))}, {use}")
    return 0

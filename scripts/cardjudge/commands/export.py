"""export.py"""

from pathlib import Path

from cardjudge.cli import Parser, printable
from cardjudge.icpc.export import export
from cardjudge.problems import load_problem

EXAMPLES = "  %(prog)s bridgepts -o /tmp/bridgepts && judge.py --package /tmp/bridgepts"


def main(words: list[str]) -> int:
    parser = Parser("Write a problem as an ICPC package, for DOMjudge or Kattis.", EXAMPLES)
    add = parser.add_argument
    add("problem", metavar="PROBLEM")
    add("-o", dest="output", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    add("--legacy", action="store_true", help="the format of older systems, in place of 2025-09")
    arguments = parser.parse_args(words)
    export(load_problem(arguments.problem), arguments.output, legacy=arguments.legacy)
    print(f"wrote {printable(str(arguments.output))}")
    return 0

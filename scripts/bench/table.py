"""The main function of bench.py: measures the chosen groups of benchmarks, and prints a table."""

import platform
import re
import tempfile
from pathlib import Path

from workloads import GROUPS

from cardjudge.base.console import Progress
from cardjudge.base.processes import cores
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.engine.cmake import build_targets
from cardjudge.problem.loading import problem_names

EXAMPLES = f"""\
  %(prog)s              every group, in about half an hour
  %(prog)s run diff     only these groups, out of: {", ".join(GROUPS)}

exit status: 1 if a target is missed, 2 if a program fails or disagrees with its baseline"""


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    model = listing.exists() and re.search(r"model name\s*: (.*)", listing.read_text())
    return model[1] if model else platform.machine()


def main(words: list[str]) -> int:
    parser = Parser("Measure our programs against their baselines, and print a table.", EXAMPLES)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help="groups to measure (default: all)"
    )
    parser.add_argument(
        "--runs",
        type=positive_integer,
        default=5,
        metavar="N",
        help="timed runs of each command, at least 5 (default: 5)",
    )
    arguments = parser.parse_args(words)
    for group in arguments.groups:
        if group not in GROUPS:
            parser.error(f"unknown group '{group}'")
    if arguments.runs < 5:
        parser.error("a median needs --runs 5 or more")
    build_targets(["judge", *problem_names(), "baselines"], [])

    print(f"{processor()}, {cores()} cores; medians of {arguments.runs} interleaved runs\n")
    print("| Work | Ours | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|")
    all_met = True
    for group in arguments.groups or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            for row in GROUPS[group](Path(folder)):
                with Progress() as progress:
                    progress.show(f"measuring {row.work}")
                    ours, theirs, (result, target, met) = row.measure(arguments.runs)
                cells = [row.work, ours, theirs, result, target, "yes" if met else "NO"]
                print(f"| {' | '.join(cells)} |", flush=True)
                all_met &= met
    return 0 if all_met else 1

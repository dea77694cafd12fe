"""bundle.py"""

import argparse
import sys
import tempfile
from pathlib import Path

from cardjudge.bundling.cpp import MARK, bundle
from cardjudge.cli import Parser, UserError, note, shown
from cardjudge.commands.options import add_include_option, include_folders
from cardjudge.compiling.compiler import CompileError, run_compiler
from cardjudge.compiling.languages import BUILT_IN, HEADER_ENDINGS
from cardjudge.compiling.native import bare_environment, standard_command
from cardjudge.problems import Problem, load_problem, problem_beside, tests_in
from cardjudge.running.task import open_task

EXAMPLES = """\
  %(prog)s bridgepts --short -o submit.cpp --verify
  %(prog)s bridgepts --topcoder
  %(prog)s mine.cpp -I ~/library"""


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Print one self-contained source file, for an online judge.", EXAMPLES)
    add = parser.add_argument
    add("target", metavar="PROBLEM|FILE", help="a problem's name or folder, or a C or C++ source")
    add_include_option(parser)
    add("-o", dest="output", type=Path, metavar="FILE", help="replaces only an earlier bundle")
    add("--short", action="store_true", help="a problem's solution.cpp: the one to read and submit")
    add("--topcoder", action="store_true", help="print the class form of a problem that has one")
    add("--verify", action="store_true", help="compile it in an empty folder, and judge it")
    add("--tests", type=Path, metavar="DIR", help="what --verify judges it on")
    arguments = parser.parse_args(words)
    if arguments.short and arguments.topcoder:
        parser.error("give only one of --short and --topcoder")
    if arguments.tests and not arguments.verify:
        parser.error("--tests goes with --verify")
    return arguments


def find_source(target: str, *, plain: bool, topcoder: bool) -> tuple[Path, Problem | None]:
    path, problem = Path(target), None
    if not path.suffix or path.is_dir():
        problem = load_problem(target)
        source = problem.solution if plain else problem.program_source
        source = problem.folder / "topcoder.hpp" if topcoder else source
        if not source.exists():
            raise UserError(f"{problem.name} has no {'TopCoder form' if topcoder else source.name}")
        path = source
    elif topcoder or plain:
        raise UserError("--short and --topcoder take a problem, not a file")
    if path.suffix.lower() not in (*BUILT_IN["cpp"].endings, ".c", *HEADER_ENDINGS):
        raise UserError(f"{shown(path)}: expected a problem's name, or a C or C++ file")
    return path, problem


def compile_alone(bundled: bytes, source: Path, folder: Path, *, ours: bool) -> Path:
    """As a judge would. Ours are held to the oldest standard that they promise, with no warning."""
    name = "bundle.c" if source.suffix == ".c" else "bundle.cpp"
    command = standard_command(is_c=source.suffix == ".c")
    if ours:
        command += ["-std=c++17", "-Wall", "-Wextra", "-Werror"]
    if ours and source.name == "topcoder.hpp":
        (folder / source.name).write_bytes(bundled)
        bundled = source.with_name("topcoder_driver.cpp").read_bytes()
        command.append("-std=c++11")
    (folder / name).write_bytes(bundled)
    run_compiler([*command, name, "-o", "bundle", "-lm"], folder, bare_environment())
    return folder / "bundle"


def verify(
    bundled: bytes, source: Path, problem: Problem | None, arguments: argparse.Namespace
) -> bool:
    ours = bool(problem and problem.is_ours)
    tests = [arguments.tests] if arguments.tests else []
    if not tests and problem and source.name == "main.cpp":
        tests = [problem.testdata]
    problem = problem or problem_beside(source)
    if not tests and not problem and (near := tests_in(source.parent)) != source.parent:
        tests = [near]
    with tempfile.TemporaryDirectory() as folder:
        try:
            program = compile_alone(bundled, source, Path(folder), ours=ours)
        except CompileError as error:
            note(f"CE: {error.first_error()}")
            return False
        if not tests and not problem:
            note("the bundle compiles alone; give --tests DIR to judge it too")
            return True
        with open_task(problem, tests, {}, include_folders(arguments)) as task:
            results = task.judge([str(program)], task.settings)
    failures = [result for result in results if result.verdict != "AC"]
    for failure in failures:
        note(f"{failure.verdict} {failure.name}: {failure.message}")
    passed = len(results) - len(failures)
    note(f"the bundle compiles alone and passes {passed} of {len(results)} tests")
    return not failures


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    source, problem = find_source(
        arguments.target, plain=arguments.short, topcoder=arguments.topcoder
    )
    output = arguments.output
    if output and output.is_file():
        content = output.read_bytes()
        if output.samefile(source) or (content and not content.startswith(MARK.encode())):
            raise UserError(f"will not write over {shown(output)}: it is not an earlier bundle")
    bundled = bundle(source, include_folders(arguments))
    if arguments.verify and not verify(bundled, source, problem, arguments):
        return 1
    if output:
        output.write_bytes(bundled)
    else:
        sys.stdout.buffer.write(bundled)
    return 0

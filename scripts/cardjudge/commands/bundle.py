"""bundle.py"""

import argparse
import sys
import tempfile
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.bundling import short
from cardjudge.bundling.cpp import MARK, bundle
from cardjudge.cli import Parser, UserError, note, shown
from cardjudge.compiling.programs import LANGUAGES, CompileError, compiler_for, run_compiler
from cardjudge.judging import Settings, run_judge, settings_for
from cardjudge.problems import Problem, load_problem

EXAMPLES = """\
  %(prog)s bridgepts --short -o submit.cpp --verify
  %(prog)s bridgepts --topcoder
  %(prog)s mine.cpp -I ~/library"""


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Print one self-contained source file, for an online judge.", EXAMPLES)
    add = parser.add_argument
    add("target", metavar="PROBLEM|FILE")
    add("-I", dest="include", action="append", default=[], type=Path, metavar="DIR", help="headers")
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
    for folder in arguments.include:
        if not folder.is_dir():
            raise UserError(f"-I {folder}: no such folder")
    return arguments


def find_source(target: str, *, plain: bool, topcoder: bool) -> tuple[Path, Problem | None]:
    path = Path(target)
    if not path.suffix:
        problem = load_problem(target)
        source = problem.solution if plain else problem.program_source
        source = problem.folder / "topcoder.hpp" if topcoder else source
        if not source.exists():
            raise UserError(f"{problem.name} has no {'TopCoder form' if topcoder else source.name}")
        return source, problem
    if topcoder or plain:
        raise UserError("--short and --topcoder take a problem's name, not a file")
    if LANGUAGES.get(path.suffix) not in ("C", "C++") and path.suffix not in (".h", ".hpp"):
        raise UserError(f"{target}: expected a problem's name, or a C or C++ file")
    return path, None


def compile_alone(bundled: bytes, source: Path, folder: Path, *, ours: bool) -> Path:
    """Our own bundles are held to the oldest standard that they promise, with no warning."""
    is_c = source.suffix == ".c"
    name = "bundle.c" if is_c else "bundle.cpp"
    command = compiler_for(is_c=is_c)
    if ours:
        command[-1] = "-std=c++17"
    if ours and source.name == "topcoder.hpp":
        (folder / source.name).write_bytes(bundled)
        bundled = source.with_name("topcoder_driver.cpp").read_bytes()
        command[-1] = "-std=c++11"
    (folder / name).write_bytes(bundled)
    command += ["-Wall", "-Wextra", "-Werror"] if ours else []
    run_compiler([*command, "-O2", "-pthread", name, "-o", "bundle", "-lm"], folder)
    return folder / "bundle"


def verify(bundled: bytes, source: Path, problem: Problem | None, given_tests: Path | None) -> bool:
    settings: Settings = settings_for(problem, {}) if problem else {}
    tests = [given_tests] if given_tests else []
    if problem and not tests:
        tests = [problem.testdata] if source.name == "main.cpp" else problem.plain_inputs()
    with tempfile.TemporaryDirectory() as folder:
        try:
            program = compile_alone(bundled, source, Path(folder), ours=problem is not None)
        except CompileError as error:
            note(f"CE: {error.first_error()}")
            return False
        if not tests:
            note("the bundle compiles alone; give --tests DIR to judge it too")
            return True
        build_programs()
        results = run_judge(tests, [str(program)], settings)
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
    is_short = problem and source == problem.solution
    bundled = short.bundle(source) if is_short else bundle(source, arguments.include)
    if arguments.verify and not verify(bundled, source, problem, arguments.tests):
        return 1
    if output:
        output.write_bytes(bundled)
    else:
        sys.stdout.buffer.write(bundled)
    return 0

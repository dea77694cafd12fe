"""`cardjudge bundle`: merge a C or C++ source and its headers into one file."""

import argparse
import sys
import tempfile
from pathlib import Path

from cardjudge.base.console import note, shown
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.files import write_files
from cardjudge.base.model import Program
from cardjudge.base.options import COMPARISON, Options, flag_of
from cardjudge.bundle.cpp import MARK, bundle
from cardjudge.commands.flags import add_include_flag, add_judge_flags, build_from
from cardjudge.commands.frame import Parser
from cardjudge.compile.build import Build
from cardjudge.compile.languages import BUILT_IN, HEADER_ENDINGS
from cardjudge.compile.program import build_program
from cardjudge.judging.evaluate import judge_program, with_built_jury
from cardjudge.problem.loading import Problem, load_problem, problem_near

EXAMPLES = """\
  %(prog)s bridgepts -o submit.cpp --verify
  %(prog)s bridgepts --topcoder
  %(prog)s mine.cpp -I ~/library"""


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Print one self-contained source file, for an online judge.", EXAMPLES)
    add = parser.add_argument
    add("target", metavar="PROBLEM|FILE", help="a problem's name or folder, or a C or C++ source")
    add_include_flag(parser)
    add(
        "-o",
        dest="output",
        type=Path,
        metavar="FILE",
        help="write to FILE; an existing file is overwritten only if it is a bundle or empty",
    )
    add("--topcoder", action="store_true", help="bundle the problem's TopCoder class")
    add("--verify", action="store_true", help="compile the bundle in an empty folder, and judge it")
    add("--tests", type=Path, metavar="DIR", help="the tests for --verify")
    add_judge_flags(parser, without=set(Options._fields) - set(COMPARISON))
    arguments = parser.parse_args(words)
    for_verify = ["tests"] if arguments.tests else list(arguments.changes)
    if for_verify and not arguments.verify:
        parser.error(f"{flag_of(for_verify[0])} goes with --verify")
    return arguments


def find_source(target: str, *, topcoder: bool) -> tuple[Path, Problem | None]:
    path, problem = Path(target), None
    if not path.suffix or path.is_dir():
        problem = load_problem(target)
        source = problem.solution if problem.solution.exists() else problem.program_source
        source = problem.folder / "topcoder.hpp" if topcoder else source
        if not source.exists():
            raise UserError(f"{problem.name} has no {'TopCoder form' if topcoder else source.name}")
        path = source
    elif topcoder:
        raise UserError("--topcoder takes a problem, not a file")
    if path.suffix.lower() not in (*BUILT_IN["cpp"].endings, ".c", *HEADER_ENDINGS):
        raise UserError(f"{shown(path)}: expected a problem's name, or a C or C++ file")
    return path, problem


def build_alone(bundled: bytes, source: Path, folder: Path, *, ours: bool) -> Program:
    """Compile the bundle with no other files around it, as an online judge would.

    `ours` is true for this repository's problems, which must compile without warnings.
    """
    flags = ["-Wall", "-Wextra", "-Werror"] if ours else []
    if ours and source.name == "topcoder.hpp":
        (folder / source.name).write_bytes(bundled)
        bundled = source.with_name("topcoder_driver.cpp").read_bytes()
    language = "c" if source.suffix == ".c" else "cpp"
    (alone := folder / f"bundle.{language}").write_bytes(bundled)
    build = Build(language=language, home=folder, flags=flags, static=False, as_online_judge=True)
    return build_program([alone], build)


def problem_to_verify_on(
    source: Path, problem: Problem | None, tests: Path | None, scratch: Path
) -> Problem | None:
    """Return the problem and the tests for --verify, or None if no tests clearly fit the source.

    Test files that merely share a directory with the source do not count without a problem.toml.
    """
    problem = problem or problem_near(source)
    if tests:
        return problem.with_given_tests([tests], scratch)
    if problem.testdata == source.parent and not source.with_name("problem.toml").exists():
        return None
    return problem.with_tests()


def verify(
    bundled: bytes, source: Path, problem: Problem | None, arguments: argparse.Namespace
) -> bool:
    with tempfile.TemporaryDirectory() as alone, tempfile.TemporaryDirectory() as scratch:
        try:
            program = build_alone(
                bundled, source, Path(alone), ours=bool(problem and problem.is_ours)
            )
        except CompileError as error:
            note(f"CE: {error.first_error()}")
            return False
        problem = problem_to_verify_on(source, problem, arguments.tests, Path(scratch))
        if not problem:
            note("the bundle compiles alone; give --tests DIR to judge it too")
            return True
        problem = with_built_jury(problem.changed(arguments.changes), build_from(arguments))
        run = judge_program(problem, program)
    for failure in run.failures:
        note(f"{failure.verdict} {failure.name}: {failure.message}")
    passed = run.total - len(run.failures)
    note(f"the bundle compiles alone and passes {passed} of {run.total} tests")
    return not run.failures


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    source, problem = find_source(arguments.target, topcoder=arguments.topcoder)
    output = arguments.output
    if output and output.is_file():
        content = output.read_bytes()
        if output.samefile(source) or (content and not content.startswith(MARK.encode())):
            raise UserError(f"will not write over {shown(output)}: it is not an earlier bundle")
    bundled = bundle(source, build_from(arguments).include)
    if arguments.verify and not verify(bundled, source, problem, arguments):
        if output:
            note(f"{shown(output)} is not written")
        return 1
    if output:
        write_files({output: bundled}, replace=True)
    else:
        sys.stdout.buffer.write(bundled)
    return 0

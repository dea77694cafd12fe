"""`scripts/test.py`: build everything, then run the tests through CTest."""

import compileall
import re
import subprocess
import sys

from cardjudge.base.errors import UserError
from cardjudge.base.places import SCRIPTS, build_folder
from cardjudge.base.processes import cores
from cardjudge.commands.frame import Parser
from cardjudge.engine.cmake import build_targets
from cardjudge.engine.toolchain import import_yaml, install

EXAMPLES = """\
  %(prog)s                  every problem, the judge and every command
  %(prog)s --all            with the long checks
  %(prog)s -R bridgepts     other arguments go to ctest"""


def skipped_tests(log: str) -> list[str]:
    """Return the name and reason of each skipped Python test in CTest's log.

    CTest reports a whole test file as passed, so the skips must be read from unittest's output.
    """
    pattern = r"^ *\w+ \(([\w.]+)\)(.*?) \.\.\. skipped '(.*)'$"
    return [f"{test}{case}: {why}" for test, case, why in re.findall(pattern, log, re.MULTILINE)]


def build_tests(options: list[str]) -> None:
    """Build everything. If CMake found no GoogleTest, install it and build again.

    The build is tried first because only CMake knows all the places where GoogleTest may be.
    """
    for is_last_try in (False, True):
        build_targets(["all"], ["-DCARDJUDGE_TESTS=ON", *options])
        if (build_folder() / "test" / "judge_test").exists():
            return
        if is_last_try:
            raise UserError("CMake finds no GoogleTest for this compiler; set GTest_ROOT")
        install(["libgtest-dev"])


def main(words: list[str]) -> int:
    parser = Parser("Build everything, then run the tests through CTest.", EXAMPLES)
    parser.add_argument(
        "-D",
        dest="definitions",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="pass this definition to CMake",
    )
    parser.add_argument(
        "--all",
        action="store_true",
        help="also run the long checks: every language, browsers, mutation and other compilers",
    )
    arguments, ctest_arguments = parser.parse_known_args(words)
    import_yaml()
    options = [f"-DCARDJUDGE_ALL_TESTS={arguments.all}", f"-DPython3_EXECUTABLE={sys.executable}"]
    build_tests([*options, *(f"-D{definition}" for definition in arguments.definitions)])
    compileall.compile_dir(SCRIPTS / "cardjudge", quiet=2)  # Cached bytecode speeds up start-up.
    jobs = cores() + 1  # Many tests wait, as for a time limit, and would leave a core idle.
    call = ["ctest", "--output-on-failure", "--no-tests=error", "--parallel", str(jobs)]
    log = build_folder() / "Testing" / "Temporary" / "LastTest.log"
    log.unlink(missing_ok=True)
    failed = subprocess.call([*call, *ctest_arguments], cwd=build_folder())
    for test in skipped_tests(log.read_text(errors="replace") if log.exists() else ""):
        print("Skipped", test)
    return int(bool(failed))

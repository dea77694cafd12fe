"""test.py"""

import compileall
import re
import subprocess
import sys

from cardjudge.base.errors import UserError
from cardjudge.base.places import SCRIPTS, build_folder
from cardjudge.base.processes import cores
from cardjudge.commands.frame import Parser
from cardjudge.engine.cmake import build_targets
from cardjudge.engine.toolchain import require_build_tools

EXAMPLES = """\
  %(prog)s                  everything
  %(prog)s -R bridgepts     other arguments go to ctest"""


def skipped_tests(log: str) -> list[str]:
    """CTest counts a whole file as passed, so the skips are read from unittest's lines."""
    pattern = r"^ *\w+ \(([\w.]+)\)(.*?) \.\.\. skipped '(.*)'$"
    return [f"{test}{case}: {why}" for test, case, why in re.findall(pattern, log, re.MULTILINE)]


def main(words: list[str]) -> int:
    parser = Parser("Build everything, then run every test through CTest.", EXAMPLES)
    parser.add_argument(
        "-D",
        dest="definitions",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="for CMake",
    )
    arguments, ctest_arguments = parser.parse_known_args(words)
    require_build_tools(for_tests=True)
    options = [f"-D{definition}" for definition in arguments.definitions]
    build_targets(
        ["all"], ["-DCARDJUDGE_TESTS=ON", f"-DPython3_EXECUTABLE={sys.executable}", *options]
    )
    if not (build_folder() / "test" / "judge_test").exists():
        raise UserError("CMake did not find GoogleTest; install libgtest-dev or set GTest_ROOT")
    compileall.compile_dir(SCRIPTS / "cardjudge", quiet=2)  # The tests start it hundreds of times.
    call = ["ctest", "--output-on-failure", "--no-tests=error", "--parallel", str(cores())]
    log = build_folder() / "Testing" / "Temporary" / "LastTest.log"
    log.unlink(missing_ok=True)
    failed = subprocess.call([*call, *ctest_arguments], cwd=build_folder())
    for test in skipped_tests(log.read_text(errors="replace") if log.exists() else ""):
        print("Skipped", test)
    return int(bool(failed))

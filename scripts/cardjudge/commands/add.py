"""`cardjudge add`: save an input and its answer as a new test."""

import re
import sys
from pathlib import Path

from cardjudge.base.console import listed, note, printable
from cardjudge.base.errors import UserError
from cardjudge.commands.frame import Parser
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.loading import bare_problem
from cardjudge.problem.new_tests import folder_for_tests, save_as_next_test
from cardjudge.problem.rounds import new_test_prefix, owners_of, source_of_finding, sources_of_round

EXAMPLES = """\
  %(prog)s                              paste the input, Ctrl-D, paste the answer, Ctrl-D
  %(prog)s stress-a-17.in               add this file and the answer file next to it
  %(prog)s --solution b.cpp             add a test for b.cpp, if several problems share the folder
  printf '1 2\\n---\\n3\\n' | %(prog)s     in a pipe, a line of --- ends the input"""


def _read_pasted(what: str) -> bytes:
    print(f"Paste the {what}, then press Ctrl-D on an empty line:", file=sys.stderr)
    text = sys.stdin.buffer.read()
    # A terminal silently truncates lines at this length.
    if any(len(line) >= 4095 for line in text.split(b"\n")):
        raise UserError("a terminal cuts a line at 4,095 bytes; save it as a file, and add that")
    return text if text.endswith(b"\n") or not text else text + b"\n"


def _answer_beside(input_file: Path) -> Path | None:
    if not (tests := list_tests([input_file])):
        raise UserError(
            f"{input_file} is a source, a program, a statement, a backup or a hidden file, so it "
            "is not taken for a test's input; to add it anyway, give its answer's file too"
        )
    return tests[0].answer


def _source_in_round(folder: Path, input_file: Path | None) -> Path | None:
    """Return the source file that the input file is named after, such as b.cpp for b_1.in.

    This matters only in a round, where several problems share one directory. Returns None outside a
    round, and raises UserError if the name matches none of the round's sources.
    """
    if input_file and (source := source_of_finding(input_file, Path())):
        return source if new_test_prefix(bare_problem(folder), source) else None
    sources = {
        path.stem.casefold(): path for path in sources_of_round(bare_problem(folder), Path())
    }
    owners = owners_of(input_file.name, sources) if input_file else []
    if sources and not owners:
        names = [source.name for source in sources.values()]
        raise UserError(
            f"the tests here are named after several sources ({listed(names)}); say whose this "
            f"test is, as in --solution {names[0]}"
        )
    return sources[owners[0]] if sources else None


def _read(input_file: Path | None, answer_file: Path | None) -> tuple[bytes, bytes | None]:
    if input_file:
        text = input_file.read_bytes()
        answer_file = answer_file or _answer_beside(input_file)
        return text, answer_file.read_bytes() if answer_file else None
    if sys.stdin.isatty():
        return _read_pasted("input"), _read_pasted("answer") or None
    parts = re.split(rb"(?m)^---\r?(?:\n|\Z)", sys.stdin.buffer.read())
    if len(parts) != 2:
        raise UserError(
            f"expected one line of --- between the input and the answer, not {len(parts) - 1}; or "
            "give two files"
        )
    return parts[0], parts[1] or None


def main(words: list[str]) -> int:
    parser = Parser("Save an input and its answer as the next test of this folder.", EXAMPLES)
    add = parser.add_argument
    add("input", nargs="?", type=Path, metavar="INPUT", help="input file (default: paste it)")
    add(
        "answer",
        nargs="?",
        type=Path,
        metavar="ANSWER",
        help="answer file (default: next to INPUT)",
    )
    add(
        "--tests",
        type=Path,
        metavar="DIR",
        help="folder to save the test in (default: the folder of the nearby tests)",
    )
    add("--solution", type=Path, metavar="FILE", help="the solution that the test is for")
    arguments = parser.parse_args(words)
    source = arguments.solution
    if source and not source.is_file():
        raise UserError(f"{source}: no such file")
    folder = arguments.tests or folder_for_tests(source.parent if source else Path())
    source = source or _source_in_round(folder, arguments.input)
    start = f"{source.stem}_" if source else ""
    text, answer = _read(arguments.input, arguments.answer)
    if not text and not answer:
        raise UserError("the input and the answer are both empty, so nothing was saved")
    print(f"added {printable(save_as_next_test(folder, text, answer, start))}")
    if answer is None:
        note("it has no answer, so judging shows its output and gives NA")
    return 0

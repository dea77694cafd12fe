"""`cardjudge add`"""

import re
import sys
from pathlib import Path

from cardjudge.base.console import note, printable
from cardjudge.base.errors import UserError
from cardjudge.commands.frame import Parser
from cardjudge.engine.judge_binary import list_tests
from cardjudge.problem.new_tests import folder_for_tests, save_as_next_test

EXAMPLES = """\
  %(prog)s                              paste the input, Ctrl-D, paste the answer, Ctrl-D
  %(prog)s stress-a-17.in               a file, with the answer that is beside it
  printf '1 2\\n---\\n3\\n' | %(prog)s     in a pipe, a line of --- ends the input"""


def _pasted(what: str) -> bytes:
    print(f"Paste the {what}, then press Ctrl-D on an empty line:", file=sys.stderr)
    text = sys.stdin.buffer.read()
    # A terminal drops the rest of a longer line without a word.
    if any(len(line) >= 4095 for line in text.split(b"\n")):
        raise UserError("a terminal cuts a line at 4,095 bytes; save it as a file, and add that")
    return text if text.endswith(b"\n") or not text else text + b"\n"


def _read(input_file: Path | None, answer_file: Path | None) -> tuple[bytes, bytes | None]:
    if input_file:
        text = input_file.read_bytes()
        answer_file = answer_file or list_tests([input_file])[0].answer
        return text, answer_file.read_bytes() if answer_file else None
    if sys.stdin.isatty():
        return _pasted("input"), _pasted("answer") or None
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
    add("input", nargs="?", type=Path, metavar="INPUT", help="a file, instead of pasting")
    add("answer", nargs="?", type=Path, metavar="ANSWER", help="the one beside INPUT if left out")
    add("--tests", type=Path, metavar="DIR", help="where to save it (the tests near here)")
    arguments = parser.parse_args(words)
    folder = arguments.tests or folder_for_tests(Path())
    text, answer = _read(arguments.input, arguments.answer)
    if not text and not answer:
        raise UserError("the input and the answer are both empty, so nothing was saved")
    print(f"added {printable(save_as_next_test(folder, text, answer))}")
    if answer is None:
        note("it has no answer, so judging shows its output and gives NA")
    return 0

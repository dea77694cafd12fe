"""The commands: one module for each, with its arguments and the steps that it takes."""

import importlib
import os
import sys
from typing import NoReturn

from cardjudge.base.errors import UserError
from cardjudge.base.places import PROBLEMS
from cardjudge.commands import frame

COMMANDS = {
    "run": "judge a source on the tests near it, a problem, or a package",
    "stress": "find a small input on which a solution is wrong",
    "add": "paste an input and its answer, and save them as the next test",
    "listen": "take problems from the Competitive Companion browser extension",
    "bundle": "make one source file for an online judge",
    "export": "write a problem as a package for DOMjudge or Kattis",
    "new": "lay out a new problem",
    "generate": "write a problem's tests and their answers",
    "mark": "mark a class",
    "match": "play the stock game between two programs",
}


def _call(command: str, arguments: list[str]) -> int:
    exit_code: int = importlib.import_module(f"cardjudge.commands.{command}").main(arguments)
    return exit_code


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "--help"
    if first in ("-h", "--help", "help"):
        print("usage: cardjudge FILE [options]\n       cardjudge COMMAND [arguments]\n")
        print(*(f"  {name:9} {job}" for name, job in COMMANDS.items()), sep="\n")
        print("\n'cardjudge FILE' is 'cardjudge run FILE'. Each command has --help.")
        return 0
    if first == "--version":
        from cardjudge.engine.judge_binary import judge_version

        print(f"cardjudge {judge_version()}")
        return 0
    may_start_a_run = (
        os.path.lexists(first) or set(first) & set("./-") or (PROBLEMS / first).is_dir()
    )
    if first not in COMMANDS and not may_start_a_run:
        raise UserError(f"'{first}' is no command and no file; see --help")
    command, rest = (first, arguments[1:]) if first in COMMANDS else ("run", arguments)
    frame.Parser.program = f"cardjudge {command}"
    return _call(command, rest)


def enter(command: str | None = None) -> NoReturn:
    """The one way in from a process: for the script of one command, or else for `cardjudge`."""
    arguments = sys.argv[1:]
    frame.run(lambda: _call(command, arguments) if command else _dispatch(arguments))

"""The commands. Each has a module that parses its arguments, does the work and prints results."""

import importlib
import os
import sys
from typing import NoReturn

from cardjudge.base.errors import UserError
from cardjudge.base.places import PROBLEMS
from cardjudge.commands import frame

COMMANDS = {
    "run": "judge a source file on the tests near it, or judge a problem or a package",
    "stress": "find a small input on which a solution is wrong",
    "add": "paste an input and its answer, and save them as the next test",
    "listen": "receive problems from the Competitive Companion browser extension",
    "bundle": "merge a source file and its headers into one file for an online judge",
    "export": "write a problem as a package for DOMjudge or Kattis",
    "new": "create a new problem from a template",
    "generate": "write a problem's tests and their answers",
    "mark": "judge the submissions of a class, and write marks and feedback",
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
    """The entry point of `cardjudge` and of scripts such as judge.py.

    A script passes the name of its command. If `command` is None, the command line selects it.
    """
    arguments = sys.argv[1:]
    frame.run(lambda: _call(command, arguments) if command else _dispatch(arguments))

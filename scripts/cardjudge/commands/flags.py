"""The flags that several commands have, and what they mean."""

import argparse
import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from cardjudge.base.config import load_config
from cardjudge.base.errors import UserError
from cardjudge.base.options import Changes, Checker, Options, flag_of
from cardjudge.compile.build import Build
from cardjudge.compile.languages import language_of
from cardjudge.engine.judge_binary import option_rows

# The judge's options that only the scripts set, and that users cannot give.
_NOT_OFFERED = (
    "json",
    "details",
    "columns",
    "scratch_tests",
    "verdicts_only",
    "out_of_memory_text",
    "keep_words",
    "strip_prefix",
    "input_as_arguments",
    "own_streams",
    "relayed_end",
)
_NUMBER = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")


def _typed(field: str, placeholder: str, text: str) -> object:
    """Convert an option's text to its type. The judge checks the range of a number."""
    if placeholder in ("SECONDS", "MIB", "N", "E", "P"):
        if not _NUMBER.fullmatch(text):
            raise UserError(f"{flag_of(field)} is '{text}'; expected a number, not below 0")
        return float(text)
    if placeholder in ("DIR", "PATH"):
        if not text:
            raise UserError(f"{flag_of(field)} is ''; expected a path")
        return Path(text)
    if placeholder == "CMD":
        if not text:
            raise UserError(f"{flag_of(field)} is ''; expected a source or a command")
        is_source = language_of(Path(text)) and os.path.isfile(text)
        return Checker(source=Path(text)) if is_source else Checker(command=text)
    return text


class _ChangeOption(argparse.Action):
    """Gathers the judge's options in `arguments.changes`, with their types."""

    def __call__(
        self, _parser: Any, arguments: Any, text: str | Sequence[Any] | None, _flag: Any = None
    ) -> None:
        changes, field = dict(arguments.changes), self.dest
        value = _typed(field, str(self.metavar), text) if isinstance(text, str) else True
        if Options._field_defaults[field] == ():  # It may be repeated.
            value = (*changes.get(field, ()), value)
        if field == "float_tolerance":  # As in the judge, the later flag wins.
            changes.pop("float_absolute_tolerance", None)
            changes.pop("float_relative_tolerance", None)
        arguments.changes = changes | {field: value}


def add_judge_flags(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    parser.set_defaults(changes={})
    for row in option_rows():
        field = row.name.replace("-", "_")
        if not row.name:
            group = parser.add_argument_group(row.help.lower())
        elif field not in without and field not in _NOT_OFFERED:
            group.add_argument(
                *([f"-{row.letter}"] if row.letter else []),
                f"--{row.name}",
                action=_ChangeOption,
                nargs=None if row.value else 0,
                default=argparse.SUPPRESS,
                metavar=row.value or None,
                help=row.help,
            )


def refuse(changes: Changes, fields: Collection[str], reason: str) -> None:
    for field in fields:
        if field in changes:
            raise UserError(f"{flag_of(field)} does not go with {reason}")


def add_include_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-I",
        dest="include",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a folder of headers",
    )
    parser.set_defaults(language=None, debug=False)


def add_compile_flags(parser: argparse.ArgumentParser) -> None:
    add_include_flag(parser)
    parser.add_argument(
        "--language", metavar="NAME", help="such as pypy; otherwise the file's extension decides"
    )
    parser.add_argument(
        "--debug", action="store_true", help="compile with warnings, sanitizers and -DLOCAL"
    )


def add_seconds_flag(
    parser: argparse.ArgumentParser, flag: str, default: float | None, help_text: str
) -> None:
    parser.add_argument(
        flag,
        type=lambda text: _typed(flag.removeprefix("--"), "SECONDS", text),
        default=default,
        metavar="SECONDS",
        help=help_text,
    )


def add_case_flag(parser: argparse.ArgumentParser) -> None:
    add_seconds_flag(
        parser, "--case-time", 10, "CPU time to spend on finding the case that fails (10)"
    )


def build_from(arguments: argparse.Namespace) -> Build:
    for folder in arguments.include:
        if not folder.is_dir():
            raise UserError(f"-I {folder}: no such folder")
    return Build([*arguments.include, *load_config().include], arguments.debug, arguments.language)

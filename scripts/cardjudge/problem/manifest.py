"""Reading and validating problem.toml."""

import re
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.options import COMPARISON, Checker, Options
from cardjudge.base.tables import (
    Check,
    Table,
    check_table,
    is_text,
    is_texts,
    number_between,
    read_toml,
)


class Group(NamedTuple):
    name: str
    tests: tuple[str, ...]  # Patterns for the tests' names.
    points: float
    scoring: str = "each"


class Manifest(NamedTuple):
    title: str  # Empty if the file has none.
    url: str
    interactive: bool
    options: Options
    groups: tuple[Group, ...]
    generate: tuple[tuple[str, str], ...]


def is_file_name(value: object) -> bool:
    return is_text(value) and "/" not in str(value) and value not in (".", "..")


def _one_of(*choices: str) -> Check:
    return (lambda value: value in choices, f"{', '.join(choices[:-1])} or {choices[-1]}")


_BOOLEAN: Check = (lambda value: isinstance(value, bool), "true or false")
_KEYS: dict[str, Check] = {
    "title": (is_text, "text"),
    "time_limit": (number_between(0.001, 1e6), "seconds above 0"),
    "memory_limit": (lambda value: type(value) is int and 1 <= value <= 10**9, "whole MiB above 0"),
    "compare": _one_of("lines", "tokens", "exact"),
    "ignore_case": _BOOLEAN,
    "float_tolerance": (
        lambda value: number_between(0, 1)(value) and value < 1,
        "0 or more, and less than 1, such as 1e-6",
    ),
    "url": (lambda value: isinstance(value, str), "text"),
    "checker": (is_text, "the path of a source"),
    "interactor": (is_text, "the path of a source"),
    "interactive": _BOOLEAN,
    "protocol": _one_of("testlib", "icpc"),
    "full_points": (number_between(1e-9, 1e300), "a number above 0"),
    "input_file": (is_file_name, "a file's name, with no folder"),
    "output_file": (is_file_name, "a file's name, with no folder"),
    "generate": (lambda value: isinstance(value, dict), "a [generate] table"),
    "group": (
        lambda value: isinstance(value, list) and all(isinstance(item, dict) for item in value),
        "[[group]] tables",
    ),
}
_GROUP_KEYS: dict[str, Check] = {
    "name": (is_text, "text"),
    "tests": (
        lambda value: is_text(value) or (value and is_texts(value)),
        'a pattern such as "small/*"',
    ),
    "points": (number_between(0, 1e9), "0 or more"),
    "scoring": _one_of("each", "all"),
}


def _read_groups(place: str, tables: list[Table]) -> tuple[Group, ...]:
    groups: dict[str, Group] = {}
    for number, table in enumerate(tables, 1):
        check_table(f"{place}: group {number}", table, _GROUP_KEYS, ("name", "tests", "points"))
        if table["name"] in groups:
            raise UserError(f"{place}: two groups are named '{table['name']}'")
        patterns = [table["tests"]] if isinstance(table["tests"], str) else table["tests"]
        groups[table["name"]] = Group(**table | {"tests": tuple(patterns)})
    return tuple(groups.values())


def _read_generate_table(place: str, table: Table) -> tuple[tuple[str, str], ...]:
    for name, arguments in table.items():
        if not all(map(is_file_name, name.split("/"))):
            raise UserError(
                f"{place}: [generate] '{name}' is no test's name; expected one like \"large/1\""
            )
        if not isinstance(arguments, str) or re.search("['\"\0]", arguments):
            raise UserError(
                f"{place}: [generate] {name} is {arguments!r}; expected text: arguments between "
                "spaces, with no quotes"
            )
    return tuple(table.items())


def _check_combination(place: str, table: Table) -> None:
    jury = [role for role in ("checker", "interactor") if role in table]
    for key in COMPARISON if jury else ("protocol", "full_points"):
        if key in table:
            cause = f"the {jury[0]} decides" if jury else "there is no checker or interactor"
            raise UserError(f"{place}: {key} would have no effect, as {cause}")
    if "interactor" in table and not table.get("interactive", True):
        raise UserError(f"{place}: interactive is false, but there is an interactor")
    for key in ("input_file", "output_file"):
        if key in table and "interactor" in table:
            raise UserError(f"{place}: {key} does not go with an interactor")


def read_manifest(path: Path) -> Manifest:
    place, table = shown(path), read_toml(path)
    check_table(place, table, _KEYS)
    _check_combination(place, table)
    for role in table.keys() & {"checker", "interactor"}:
        source = path.absolute().parent / table[role]
        if not source.is_file():
            raise UserError(f"{place}: the {role} {shown(source)} does not exist")
        table[role] = Checker(source)
    return Manifest(
        table.get("title", ""),
        table.get("url", ""),
        table.get("interactive", False),
        Options(**{key: value for key, value in table.items() if key in Options._fields}),
        _read_groups(place, table.get("group", [])),
        _read_generate_table(place, table.get("generate", {})),
    )

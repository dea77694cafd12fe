"""Reading a TOML file strictly: an unknown key or a wrong value is an error that names it."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError

Table = dict[str, Any]
# A function that validates a value, and a description of the valid values for the error message.
Check = tuple[Callable[[Any], object], str]


def number_between(lowest: float, highest: float) -> Callable[[object], bool]:
    return lambda value: (
        type(value) is not bool and isinstance(value, int | float) and lowest <= value <= highest
    )


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def read_toml(path: Path) -> Table:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError(f"{shown(path)}: the encoding is not UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{shown(path)}: {error}") from None


def check_table(
    place: str, table: Table, checks: Mapping[str, Check], required: Collection[str] = ()
) -> None:
    """Raise UserError for an unknown key, an invalid value or a missing required key.

    `place` is the start of the error message, such as the file's name.
    """
    for key in table:
        if key not in checks:
            raise UserError(f"{place}: unknown key '{key}'; expected {', '.join(checks)}")
    for key, (is_valid, expected) in checks.items():
        if not is_valid(table[key]) if key in table else key in required:
            found = repr(table[key]) if key in table else "missing"
            raise UserError(f"{place}: {key} is {found}; expected {expected}")

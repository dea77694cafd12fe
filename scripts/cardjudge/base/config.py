"""Reading the user's config.toml."""

import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.places import config_file
from cardjudge.base.tables import Check, check_table, is_text, is_texts, read_toml

_WORDS: Check = (
    lambda value: isinstance(value, str) or is_texts(value),
    "words, or a list of them",
)
_LANGUAGE_KEYS = dict.fromkeys(("endings", "compiler", "flags", "compile", "run"), _WORDS)
_KEYS: dict[str, Check] = {
    "include": (lambda value: is_text(value) or is_texts(value), "a list of folders"),
    "template": (is_text, "the path of a source"),
    "languages": (
        lambda value: isinstance(value, dict) and all(isinstance(t, dict) for t in value.values()),
        "[languages.NAME] tables",
    ),
}


class Config(NamedTuple):
    include: list[Path]
    template: Path | None
    languages: dict[str, dict[str, tuple[str, ...]]]


def _words(value: str | list[str], place: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(value) if isinstance(value, str) else value)
    except ValueError as error:
        raise UserError(f"{place}: cannot split {value!r}: {error}") from None


@cache
def load_config() -> Config:
    path = config_file()
    table = read_toml(path) if path.exists() else {}
    check_table(str(path), table, _KEYS)

    def existing(key: str, name: str) -> Path:
        if not (found := path.parent / Path(name).expanduser()).exists():
            raise UserError(f"{path}: {key} names {found}, which does not exist")
        return found

    languages = {}
    for name, language in table.get("languages", {}).items():
        place = f"{path}: [languages.{name}]"
        check_table(place, language, _LANGUAGE_KEYS)
        languages[name.lower()] = {key: _words(value, place) for key, value in language.items()}
    include = table.get("include", [])
    return Config(
        [existing("include", name) for name in ([include] if is_text(include) else include)],
        existing("template", table["template"]) if "template" in table else None,
        languages,
    )

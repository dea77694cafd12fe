"""Reads and writes a package's YAML files. Errors name the file and the key."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.engine.toolchain import import_yaml


def yaml_text(content: Mapping[str, object]) -> bytes:
    """Serialize to YAML, quoting strings such as 1e-09 that some YAML version reads as numbers."""
    yaml = import_yaml()
    dumper = type("Dumper", (yaml.SafeDumper,), {"ignore_aliases": lambda *_: True})

    def represent(self: Any, text: str) -> object:
        style = "'" if re.match(r"[-+.]?[0-9]|\.(inf|nan)", text, re.IGNORECASE) else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    yaml.add_representer(str, represent, dumper)
    text: str = yaml.dump(dict(content), Dumper=dumper, allow_unicode=True, sort_keys=False)
    return text.encode()


class Config:
    """A parsed YAML file. Scalars stay strings, so validator arguments keep their spelling."""

    def __init__(self, path: Path) -> None:
        self.path = path
        yaml = import_yaml()
        try:
            self.content: object = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
        except RecursionError:
            raise self.error("it is nested too deeply") from None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or str(error).splitlines()[0]
            raise self.error(f"line {mark.line + 1}: {cause}" if mark else cause) from None

    def error(self, message: str) -> UserError:
        return UserError(f"{shown(self.path)}: {message}")

    def get(self, dotted_key: str) -> object:
        """Return the value at a key such as "limits.memory": None if missing, and "" if null."""
        value = self.content
        keys = dotted_key.split(".")
        for depth, key in enumerate(keys):
            if not isinstance(value, dict):
                raise self.error(f"expected keys and values in {'.'.join(keys[:depth]) or 'it'}")
            if key not in value:
                return None
            value = value[key]
            if value in ("", "~", "null"):
                return "" if depth + 1 == len(keys) else None
        return value

    def words(self, key: str) -> list[str] | None:
        """Return a YAML list, or a string split at whitespace, or None if the key is missing."""
        value = self.get(key)
        if value is None:
            return None
        if isinstance(value, str):
            return value.split()
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            return value
        raise self.error(f"{key} is {value!r}, which is unsupported; expected a list of words")

    def number(self, key: str) -> float | None:
        value = self.get(key)
        if value in (None, ""):
            return None
        try:
            if 0 < (number := float(str(value))) < math.inf:
                return number
        except ValueError:
            pass
        raise self.error(f"{key} is {value!r}; expected a number above 0")

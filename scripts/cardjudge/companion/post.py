"""Parses the JSON that the extension posts, and saves it as a problem directory."""

import json
import math
import os
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from cardjudge.base.files import numbered, write_files
from cardjudge.base.options import Options
from cardjudge.base.tables import is_text, number_between
from cardjudge.problem.manifest import is_file_name


class MalformedPostError(Exception):
    """The message says what was expected."""


class Post(NamedTuple):
    name: str
    files: dict[str, bytes]
    summary: str
    batch: tuple[str, int]  # The id of the batch (such as a contest), and its number of problems.


def _require(holds: object, expected: str) -> None:
    if not holds:
        raise MalformedPostError(f"expected {expected}")


def _toml_string(text: str) -> str:
    """Quote text for TOML. A JSON string is valid TOML, except that DEL must be escaped too."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _stream_settings(fields: dict[str, Any], side: str) -> tuple[list[str], list[str]]:
    """Return problem.toml lines and notes for the user, for the `side` "input" or "output"."""
    stream = fields.get(side) or {"type": "stdin"}
    kind = stream.get("type") if isinstance(stream, dict) else None
    _require(
        kind in ("stdin", "stdout", "file", "regex"),
        f"{side}.type to be stdin, stdout, file or regex",
    )
    if kind == "file":
        _require(
            is_file_name(stream.get("fileName")), f"{side}.fileName to be a name with no folder"
        )
        return [f"{side}_file = {_toml_string(stream['fileName'])}"], []
    if kind == "regex":
        return [], [f"the site picks its {side} file by a pattern; here it is the standard stream"]
    return [], []


def _limits(fields: dict[str, Any]) -> tuple[float, int, list[str]]:
    """Return the time limit in seconds, the memory limit in MiB, and notes for the user.

    Some sites send 0 or no limit. The default limit is used then.
    """
    usual, remarks = Options(), []
    milliseconds, memory = fields.get("timeLimit"), fields.get("memoryLimit")
    seconds, mebibytes = usual.time_limit, usual.memory_limit
    if isinstance(milliseconds, int | float) and number_between(10, 1e9)(milliseconds):
        seconds = milliseconds / 1000
    else:
        remarks.append(f"the site gave no usable time limit, so it is {seconds:g} s")
    if isinstance(memory, int | float) and number_between(4, 1e6)(memory):
        mebibytes = memory
    else:
        remarks.append(f"the site gave no usable memory limit, so it is {mebibytes:g} MiB")
    return seconds, math.ceil(mebibytes), remarks


def read_post(body: bytes) -> Post:
    try:
        return _read_fields(json.loads(body))
    except (ValueError, RecursionError) as error:
        raise MalformedPostError(f"expected JSON in UTF-8 ({error})") from None


def _read_fields(fields: Any) -> Post:
    _require(isinstance(fields, dict), "a JSON object")
    name, tests, batch = fields.get("name"), fields.get("tests"), fields.get("batch") or {}
    _require(is_text(name), "a name")
    _require(isinstance(fields.get("url", ""), str), "the url as text")
    _require(isinstance(tests, list), "a list of tests")
    _require(
        isinstance(batch, dict) and type(batch.get("size", 1)) is int,
        "a batch with an id and a size",
    )
    seconds, memory, remarks = _limits(fields)
    lines = [f"title = {_toml_string(name)}", f"url = {_toml_string(fields.get('url', ''))}"]
    lines += [f"time_limit = {seconds:.10g}", f"memory_limit = {memory}"]
    if fields.get("interactive"):
        lines.append("interactive = true")
        remarks.append(
            "it is interactive, so its samples only show a conversation; set interactor to judge it"
        )
    for side in ("input", "output"):
        keys, told = _stream_settings(fields, side)
        lines, remarks = lines + keys, remarks + told
    files = {
        "problem.toml": "\n".join([*lines, *(f"# Note: {each}." for each in remarks), ""]).encode()
    }
    for number, test in enumerate(tests, 1):
        for key, ending in (("input", "in"), ("output", "ans")):
            _require(
                isinstance(test, dict) and isinstance(test.get(key), str),
                f"test {number} to have its {key} as text",
            )
            files[f"tests/{number}.{ending}"] = test[key].encode()
    count = "1 test" if len(tests) == 1 else f"{len(tests)} tests"
    summary = "; ".join([f"{count}, {seconds:g} s, {memory} MiB", *remarks])
    return Post(name, files, summary, (str(batch.get("id")), batch.get("size", 1)))


def folder_name(title: str) -> str:
    """Turn a title into a directory name: "A. Two Sum" becomes "A-Two-Sum".

    Only letters and digits (of any alphabet) are kept, so the name cannot point outside the current
    directory.
    """
    kept = (
        each if unicodedata.category(each)[0] in "LMN" else " "
        for each in unicodedata.normalize("NFC", title)
    )
    return (
        re.sub(" +", "-", "".join(kept).strip()).encode()[:100].decode(errors="ignore") or "problem"
    )


def save(post: Post, template: Path) -> Path:
    folder = next(
        Path(name) for name in numbered(folder_name(post.name)) if not os.path.lexists(name)
    )
    files = post.files | {f"solution{template.suffix}": template.read_bytes()}
    write_files({folder / name: content for name, content in files.items()})
    (folder / "tests").mkdir(exist_ok=True)
    return folder

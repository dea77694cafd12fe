"""A plain solution and its rules, laid out as if they had been written in one file."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.bundling import cpp
from cardjudge.bundling.directives import split_source

_INCLUDE = re.compile(r'#include (?:<(\w+)>|"([^"]+)")\n')
_OPENING = re.compile(r"namespace (\w+) \{\n\n")


class _NotPlainError(Exception):
    """A directive could give the place of an include a meaning."""


def _gather(path: Path, files: dict[Path, tuple[str, str]], standard: set[str]) -> None:
    """Add each file's opening comment and its code, after those of the files that it includes."""
    pieces = split_source(cpp.read_source(path))
    directives = [index for index, piece in enumerate(pieces) if piece.directive]
    if not directives or any(p.words and not p.directive for p in pieces[: directives[-1]]):
        raise _NotPlainError
    files[path] = ("", "")  # Ends a cycle.
    for piece in pieces[directives[0] : directives[-1] + 1]:
        include = _INCLUDE.fullmatch(piece.text)
        if include and include[1]:
            standard.add(piece.text)
        elif include and (header := (path.parent / include[2]).resolve()).is_file():
            if "#pragma once\n" not in cpp.read_source(header):
                raise _NotPlainError
            if header not in files:
                _gather(header, files, standard)
        elif piece.text not in ("\n", "#pragma once\n"):
            raise _NotPlainError
    del files[path]
    comment, code = pieces[: directives[0]], pieces[directives[-1] + 1 :]
    files[path] = ("".join(p.text for p in comment), "".join(p.text for p in code).strip("\n"))


def bundle(path: Path, include_folders: Sequence[Path] = ()) -> bytes:
    """The standard includes go to the top. Any other solution gets the general bundle."""
    files: dict[Path, tuple[str, str]] = {}
    standard: set[str] = set()
    try:
        _gather(path.resolve(), files, standard)
        if any(
            (folder / line[10:-2]).exists()
            for folder in cpp.own_folders(path, include_folders)
            for line in standard
        ):
            raise _NotPlainError
    except _NotPlainError:
        return cpp.bundle(path, include_folders)
    opening, program = files.pop(path.resolve())
    text = cpp.first_line(path) + opening + "".join(sorted(standard))
    for comment, code in files.values():
        opened = _OPENING.match(code)
        if opened and text.endswith(closing := f"}}  // namespace {opened[1]}\n"):
            text = f"{text.removesuffix(closing)}{comment}{code[opened.end() :]}\n"
        else:
            text += f"\n{comment}{code}\n"
    return f"{text}\n{program}\n".encode(errors="surrogateescape")

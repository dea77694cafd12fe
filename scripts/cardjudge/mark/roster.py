"""The students of a class, and the files that each handed in."""

import os
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from cardjudge.archives import (
    Allowance,
    ArchiveError,
    is_zip,
    name_of,
    open_zip,
    unpack,
    unpack_members,
)
from cardjudge.compile.languages import language_of
from cardjudge.console import note, shown
from cardjudge.errors import UserError

MOST_MEBIBYTES = 512
MOST_FILES = 20_000
MOST_NESTING = 4
_DEEPEST_FOLDER = 40
# What systems and tools leave behind. Some of it holds sources that nobody wrote.
_LITTER = {
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "CMakeFiles",
    "node_modules",
    "site-packages",
}


class HandInError(Exception):
    """The message tells a student why nothing of theirs was run."""


def _is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith(".") and name != "..")


class Student(NamedTuple):
    name: str
    entry: Path  # On disk, or within the class's zip.
    archive: zipfile.ZipFile | None = None
    members: tuple[zipfile.ZipInfo, ...] = ()

    def files(self, scratch: Path) -> dict[str, Path]:
        """By their names as handed in, with zips unpacked into `scratch`."""
        allowance = Allowance(MOST_MEBIBYTES, MOST_FILES)
        try:
            if self.archive:
                unpack_members(self.archive, list(self.members), scratch / "entry", allowance)
            path = scratch / "entry" / self.entry if self.archive else self.entry.resolve()
            name = "" if path.is_dir() or is_zip(self.entry) else self.entry.name
            return dict(_walk(path, name, 0, scratch, allowance))
        except ArchiveError as error:
            raise HandInError(f"The zip was refused: {error}.") from None


def _walk(
    path: Path, name: str, nesting: int, scratch: Path, allowance: Allowance
) -> Iterator[tuple[str, Path]]:
    if name.count("/") > _DEEPEST_FOLDER:
        raise HandInError(f"The folders lie more than {_DEEPEST_FOLDER} deep.")
    if path.is_symlink():
        raise HandInError(
            f"{name or path.name} is a link to another file; hand in the file itself."
        )
    if is_zip(path):
        if nesting == MOST_NESTING:
            raise ArchiveError(f"zips lie more than {MOST_NESTING} deep in each other")
        path, nesting = unpack(path, Path(mkdtemp(dir=scratch)), allowance), nesting + 1
    if path.is_file():
        yield name, path
    elif path.is_dir() and not (path / "pyvenv.cfg").exists():
        for inner in sorted(os.listdir(path)):
            if not _is_litter(inner):
                yield from _walk(
                    path / inner, os.path.join(name, inner), nesting, scratch, allowance
                )


def _named(students: list[Student], folders: set[Path]) -> list[Student]:
    """A file's ending is no part of a name, unless two students would then have the same."""
    short = [
        each.name if each.entry in folders else Path(each.name).stem or each.name
        for each in students
    ]
    taken = Counter(
        [
            *short,
            *(each.name for each, name in zip(students, short, strict=True) if name != each.name),
        ]
    )
    named = [
        each._replace(name=name) if taken[name] == 1 else each
        for each, name in zip(students, short, strict=True)
    ]
    return sorted(named, key=lambda each: (each.name.casefold(), each.name))


def _students_in_zip(archive: zipfile.ZipFile, stem: str, top: str = "") -> list[Student]:
    entries, folders = defaultdict(list), set()
    for member in archive.infolist():
        first, slash, _ = (
            name_of(member).removeprefix("./").removeprefix(top).lstrip("/").partition("/")
        )
        if first and not _is_litter(first) and name_of(member).removeprefix("./").startswith(top):
            entries[first].append(member)
            folders |= {Path(top, first)} if slash else set()
    if len(entries) == len(folders) == 1 and not top:
        # A zip of the class's folder, unless that folder looks like one student's work.
        [name] = entries
        inner = _students_in_zip(archive, stem, f"{name}/")
        if (
            name == stem
            or sum(
                bool(language_of(each.entry)) or each.entry.suffix in ("", ".zip") for each in inner
            )
            > 1
        ):
            note(f"taking each entry of {name}/ in the zip for a student")
            return inner
    return _named(
        [Student(name, Path(top, name), archive, tuple(found)) for name, found in entries.items()],
        folders,
    )


@contextmanager
def open_class(path: Path) -> Iterator[list[Student]]:
    with ExitStack() as stack:
        if path.is_dir():
            entries = [entry for entry in path.iterdir() if not _is_litter(entry.name)]
            students = _named(
                [Student(each.name, each) for each in entries], set(filter(Path.is_dir, entries))
            )
        elif is_zip(path):
            try:
                students = _students_in_zip(stack.enter_context(open_zip(path)), path.stem)
            except ArchiveError as error:
                raise UserError(f"{shown(path)}: {error}") from None
        else:
            raise UserError(
                f"{shown(path)}: expected a folder or a zip, with an entry for each student"
            )
        if not students:
            raise UserError(f"{shown(path)} is empty; expected an entry for each student")
        yield students

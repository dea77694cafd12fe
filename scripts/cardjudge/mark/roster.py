"""The students of a class: one for each entry, or as a course site names them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardjudge.base.archives import ArchiveError, is_zip, open_zip
from cardjudge.base.console import is_utf8, listed, note, shown
from cardjudge.base.errors import UserError
from cardjudge.compile.languages import language_of
from cardjudge.mark.entries import Entry, OnDisk, children_of, is_zip_file, top_of
from cardjudge.mark.handin import handed_in
from cardjudge.mark.sites import uploads_among
from cardjudge.mark.tree import Files, sources_among

# In a folder, these show one student's project rather than a class.
_OF_A_PROJECT = {"src", "include", "CMakeLists.txt", "Cargo.toml", "go.mod", "pom.xml"}
_MOST_PARTS = 12  # A folder of more is a class, and no more are run to tell a section.

# The share of full marks that some files earn. Whether they are one student's shows in that.
Earned = Callable[[Files], float]


class Student(NamedTuple):
    name: str
    entries: Mapping[str, Entry]  # By their places in the student's tree, where "" is the top.
    site_id: str = ""
    doubt: str = ""  # Why this may be several students.


def _entries_of(folder: Entry) -> list[Entry]:
    """The teacher may link to a student's work."""
    return [
        OnDisk(entry.path, follow=True) if isinstance(entry, OnDisk) else entry
        for entry in children_of(folder)
        if not entry.name.startswith(".") and entry.name != "__pycache__"
    ]


def _one_for_each(entries: Sequence[Entry]) -> list[Student]:
    """A file's extension is no part of a name, unless two students would then have the same."""
    short = {each.name: each.name if each.is_folder else Path(each.name).stem for each in entries}
    taken = Counter([*short.values(), *(name for name in short if name != short[name])])
    return [
        Student(
            short[entry.name] if taken[short[entry.name]] == 1 else entry.name,
            {"" if entry.is_folder or is_zip_file(entry) else entry.name: entry},
        )
        for entry in entries
    ]


def _natural_order(student: Student) -> tuple[list[str | int], str, str]:
    """student2 comes before student10. The marks and the page both keep this order."""
    pieces = re.split(r"([0-9]+)", student.name.casefold())
    key = [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
    return key, student.name, student.site_id


def _students_of(entries: Sequence[Entry]) -> list[Student]:
    uploads = uploads_among(entries)
    trees: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for upload in uploads:
        tree = trees[upload.name, upload.site_id]
        # Two files of one name must not hide each other.
        place = f"{len(tree)}/{upload.place}".rstrip("/") if upload.place in tree else upload.place
        tree[place] = upload.entry
    named = {upload.entry.name for upload in uploads}
    students = [Student(name, tree, site_id) for (name, site_id), tree in trees.items()]
    students += _one_for_each([entry for entry in entries if entry.name not in named])
    return sorted(students, key=_natural_order)


def _parts_of(files: Files) -> dict[str, Files]:
    """The entries with sources, where the ways to those part. The names of folders end in "/"."""
    sources = list(map(Path, sources_among(files)))
    top = Path(os.path.commonpath([path.parent for path in sources] or [Path()]))
    names = {}
    for path in sources:
        first, *rest = path.relative_to(top).parts
        # a.py and a.zip are one student's.
        names[first.removesuffix(".zip") if rest else path.stem] = top / first
    return {
        str(part) if str(part) in files else f"{part}/": {
            name: file for name, file in files.items() if Path(name).is_relative_to(part)
        }
        for part in sorted(names.values())
    }


def _is_class_folder(entry: Entry, zip_name: str, earned: Earned) -> bool:
    """For the only entry of a class. `zip_name` is empty if the class is a folder."""
    inside = _entries_of(entry)
    if uploads_among([entry]):
        return False
    if uploads_among(inside):
        return True
    if not zip_name or _OF_A_PROJECT & {each.name for each in inside}:
        return False
    with suppress(UserError, OSError), handed_in({"": entry}) as hand_in:
        if len(parts := _parts_of(hand_in.files)) > _MOST_PARTS:
            return True
        if len(parts) > 1:
            # One program's parts earn something only together.
            return any(map(earned, parts.values())) or not earned(hand_in.files)
    folders = [each for each in inside if each.is_folder or is_zip_file(each)]
    loose = [each for each in inside if not each.is_folder and language_of(Path(each.name))]
    return entry.name == zip_name or len(loose + folders) > 1


def _possible_students_in(student: Student, earned: Earned) -> list[str] | None:
    """Two or more folders that earn something alone, or files that earn everything. A draft earns
    less. None for an entry with no source, which shows nothing about the class.
    """
    with suppress(UserError, OSError), handed_in(student.entries) as hand_in:
        if not (parts := _parts_of(hand_in.files)):
            return None
        shares = {name: earned(parts[name]) for name in list(parts)[:_MOST_PARTS] if len(parts) > 1}
        found = [
            name for name, share in shares.items() if share == 1 or (share and name[-1] == "/")
        ]
        return found if len(found) > 1 else []
    return None


def _checked(students: list[Student], path: Path, earned: Earned) -> list[Student]:
    """If no entry holds just one program, the entries may be groups of students."""
    crowded = {}
    for student in students:
        if student.site_id and len(students) > 1:
            return students
        if (holders := _possible_students_in(student, earned)) == []:
            return students
        if holders:
            crowded[student.name] = holders
    doubts = {
        name: f"no entry of the class holds just one program, and {name} holds {listed(holders)}. "
        f"If those are students, mark {name} as the class"
        for name, holders in crowded.items()
    }
    for name, holders in crowded.items():
        if any(holder.endswith("/") for holder in holders):
            raise UserError(f"{shown(path)}: cannot tell who the students are: {doubts[name]}")
    return [student._replace(doubt=doubts.get(student.name, "")) for student in students]


def _class_entries(path: Path, scratch: Path, stack: ExitStack, earned: Earned) -> list[Entry]:
    def in_zip(file: Path) -> Entry:
        return top_of(stack.enter_context(open_zip(file)), of_class=True)

    zip_name = path.stem if is_zip(path) else ""
    entries = _entries_of(in_zip(path) if zip_name else OnDisk(path, follow=True))
    while len(entries) == 1:
        [only] = entries
        if only.is_folder and _is_class_folder(only, zip_name, earned):
            inside = _entries_of(only)
        elif is_zip_file(only) and not uploads_among(entries):
            try:
                inside = _entries_of(in_zip(only.fetch(scratch)))
            except ArchiveError:
                break
            if not uploads_among(inside):
                break
        else:
            break
        note(f"taking each entry of {only.name} for a student")
        entries = inside
    return entries


@contextmanager
def open_class(path: Path, earned: Earned) -> Iterator[list[Student]]:
    if not path.is_dir() and not is_zip(path):
        raise UserError(
            f"{shown(path)}: expected a folder or a zip, with an entry for each student"
        )
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            entries = _class_entries(path, Path(scratch), stack, earned)
        except ArchiveError as error:
            raise UserError(f"{shown(path)}: {error}") from None
        if not entries:
            raise UserError(f"{shown(path)} is empty; expected an entry for each student")
        students = _students_of(entries)
        if garbled := [each.name for each in students if is_zip(path) and not is_utf8(each.name)]:
            cure = "unpack the zip, and give the folder"
            raise UserError(f"{shown(path)}: the name {garbled[0]} is not UTF-8; {cure}")
        yield _checked(students, path, earned)

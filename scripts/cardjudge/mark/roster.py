"""The students of a class: one for each entry, or as a course site names them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardjudge.base.archives import ArchiveError, is_zip, open_zip
from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.compile.languages import language_of
from cardjudge.mark.entries import Entry, OnDisk, children_of, is_zip_file, top_of
from cardjudge.mark.finding import candidates_among, project_text, read_sources
from cardjudge.mark.handin import HandInError, handed_in
from cardjudge.mark.sites import shares_among

# In a folder, these show one student's project rather than a class.
_OF_A_PROJECT = {"src", "include", "CMakeLists.txt", "Cargo.toml", "go.mod", "pom.xml"}


class Student(NamedTuple):
    name: str
    entries: Mapping[str, Entry]  # By their places in the student's tree, where "" is the top.
    site_id: str = ""
    doubt: str = ""  # Why this may be several students.


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - 6} more" if len(names) > 6 else ""
    return ", ".join(names[:6]) + more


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


def _students_of(entries: Sequence[Entry]) -> list[Student]:
    shares = shares_among(entries)
    trees: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for share in shares:
        tree = trees[share.name, share.site_id]
        # Two files of one name must not hide each other.
        place = f"{len(tree)}/{share.place}".rstrip("/") if share.place in tree else share.place
        tree[place] = share.entry
    shared = {share.entry.name for share in shares}
    students = [Student(name, tree, site_id) for (name, site_id), tree in trees.items()]
    students += _one_for_each([entry for entry in entries if entry.name not in shared])
    return sorted(students, key=lambda each: (each.name.casefold(), each.name, each.site_id))


def _holders_of_programs(student: Student) -> list[str]:
    """The entries that each hold a program, where the ways to them part. Folders end in "/"."""
    try:
        with handed_in(student.entries) as hand_in:
            sources = read_sources(hand_in.files)
            starts = candidates_among(sources, project_text(hand_in.files))
    except (HandInError, UserError, OSError):
        return []
    paths = [start.path for start in starts]
    if len(paths) < 2:
        return list(map(str, paths))
    top = Path(os.path.commonpath([path.parent for path in paths]))
    holders = {}
    for path in paths:
        first, *rest = path.relative_to(top).parts
        # a.py and a.zip are one student's.
        name = first.removesuffix(".zip") if rest else path.stem
        holders[name] = f"{top / first}/" if rest else str(top / first)
    return sorted(holders.values())


def _is_class_folder(entry: Entry, zip_name: str) -> bool:
    """For the only entry of a class. `zip_name` is empty if the class is a folder."""
    inside = _entries_of(entry)
    if shares_among([entry]):
        return False
    if shares_among(inside):
        return True
    if not zip_name or _OF_A_PROJECT & {each.name for each in inside}:
        return False
    folders = [each for each in inside if each.is_folder or is_zip_file(each)]
    loose = [each for each in inside if not each.is_folder and language_of(Path(each.name))]
    holders = _holders_of_programs(Student(entry.name, {"": entry}))
    if len(holders) == 1 and loose and len(loose + folders) > 1:
        return False  # One program and its parts.
    return entry.name == zip_name or len(loose + folders) > 1 or len(holders) > 1


def _checked(students: list[Student], path: Path) -> list[Student]:
    """If no entry holds just one program, the entries may be groups of students."""
    crowded = {}
    for student in students:
        holders = _holders_of_programs(student)
        if len(holders) == 1 or (student.site_id and len(students) > 1):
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


def _class_entries(path: Path, scratch: Path, stack: ExitStack) -> list[Entry]:
    def in_zip(file: Path) -> Entry:
        return top_of(stack.enter_context(open_zip(file)), of_class=True)

    zip_name = path.stem if is_zip(path) else ""
    entries = _entries_of(in_zip(path) if zip_name else OnDisk(path, follow=True))
    while len(entries) == 1:
        [only] = entries
        if only.is_folder and _is_class_folder(only, zip_name):
            inside = _entries_of(only)
        elif is_zip_file(only) and not shares_among(entries):
            try:
                inside = _entries_of(in_zip(only.fetch(scratch)))
            except ArchiveError:
                break
            if not shares_among(inside):
                break
        else:
            break
        note(f"taking each entry of {only.name} for a student")
        entries = inside
    return entries


@contextmanager
def open_class(path: Path) -> Iterator[list[Student]]:
    if not path.is_dir() and not is_zip(path):
        raise UserError(
            f"{shown(path)}: expected a folder or a zip, with an entry for each student"
        )
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            entries = _class_entries(path, Path(scratch), stack)
        except ArchiveError as error:
            raise UserError(f"{shown(path)}: {error}") from None
        if not entries:
            raise UserError(f"{shown(path)} is empty; expected an entry for each student")
        yield _checked(_students_of(entries), path)

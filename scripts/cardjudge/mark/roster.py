"""Finds the students of a class: one for each entry, or as a course site names them."""

import itertools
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
from cardjudge.mark.sites import canvas_download, download_among
from cardjudge.mark.tree import Files, sources_among
from cardjudge.mark.uploads import Download, Upload

LAYOUTS = ("canvas", "entries")
# A directory with any of these entries is one student's project rather than a class.
_OF_A_PROJECT = {"src", "include", "CMakeLists.txt", "Cargo.toml", "go.mod", "pom.xml"}
_MOST_PARTS = 12  # At most this many entries are run to tell one student from several.

# Runs some files, and returns the fraction of full marks that they earn.
FractionEarned = Callable[[Files], float]


class Student(NamedTuple):
    name: str
    entries: Mapping[str, Entry]  # By their paths among the student's files, where "" is the top.
    site_id: str = ""
    doubt: str = ""  # Why this entry may be several students.
    attempts: int = 1  # How many attempts the download holds. `entries` are from the last attempt.
    full_name: str = ""  # Such as "Ann Lee", if `name` is a user name.
    receipts: Sequence[str] = ()  # The `entries` that Blackboard wrote, which may have typed text.

    @property
    def label(self) -> str:
        return f"{self.full_name} ({self.name})" if self.full_name else self.name


class Roster(NamedTuple):
    students: list[Student]
    source: str  # How the class was read, such as "from Canvas's download".
    notes: list[str]  # What the teacher should check.


def _entries_of(folder: Entry) -> list[Entry]:
    """The visible entries. Links are followed here, since the teacher made them."""
    return [
        OnDisk(entry.path, follow=True) if isinstance(entry, OnDisk) else entry
        for entry in children_of(folder)
        if not entry.name.startswith(".") and entry.name != "__pycache__"
    ]


def _short_name(entry: Entry) -> str:
    return entry.name if entry.is_folder else Path(entry.name).stem


def _one_for_each(entries: Sequence[Entry]) -> list[Student]:
    """ann.py is the student ann. The extension stays if two students would have the same name."""
    short = {each.name: _short_name(each) for each in entries}
    taken = Counter([*short.values(), *(name for name in short if name != short[name])])
    return [
        Student(
            short[entry.name] if taken[short[entry.name]] == 1 else entry.name,
            {"" if entry.is_folder or is_zip_file(entry) else entry.name: entry},
        )
        for entry in entries
    ]


def natural_key(name: str) -> list[str | int]:
    """A sort key with which student2 comes before student10."""
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def _roster_order(student: Student) -> tuple[list[str | int], str, str]:
    return natural_key(student.name), student.name, student.site_id


def _student_with(uploads: Sequence[Upload]) -> Student:
    tree: dict[str, Entry] = {}
    for upload in uploads:
        # Two files with the same name must not hide each other.
        place = f"{len(tree)}/{upload.place}".rstrip("/") if upload.place in tree else upload.place
        tree[place] = upload.entry
    first = uploads[0]
    return Student(
        first.name,
        tree,
        first.site_id,
        attempts=first.attempts,
        full_name=first.full_name,
        receipts=[each.place for each in uploads if each.is_receipt],
    )


def _students_in(download: Download) -> list[Student]:
    by_student = defaultdict(list)
    for upload in download.uploads:
        by_student[upload.name, upload.site_id, upload.attempts].append(upload)
    return list(map(_student_with, by_student.values()))


def _parts_of(files: Files) -> dict[str, Files]:
    """Splits `files` by the entries of the deepest directory that contains all the sources.

    For hw/ann/a.py and hw/bob.py, the keys are "hw/ann/" and "hw/bob.py".
    """
    sources = list(map(Path, sources_among(files)))
    top = Path(os.path.commonpath([path.parent for path in sources] or [Path()]))
    names = {}
    for path in sources:
        first, *rest = path.relative_to(top).parts
        # a.py and a.zip belong to the same student.
        names[first.removesuffix(".zip") if rest else path.stem] = top / first
    return {
        str(part) if str(part) in files else f"{part}/": {
            name: file for name, file in files.items() if Path(name).is_relative_to(part)
        }
        for part in sorted(names.values())
    }


def _is_class_folder(entry: Entry, zip_name: str, earned: FractionEarned) -> bool:
    """Whether the only entry of a class holds the students, rather than one student's project.

    `zip_name` is empty if the class was given as a directory.
    """
    inside = _entries_of(entry)
    if download_among([entry]):
        return False
    if download_among(inside):
        return True
    if not zip_name or _OF_A_PROJECT & {each.name for each in inside}:
        return False
    with suppress(UserError, OSError), handed_in({"": entry}) as hand_in:
        if len(parts := _parts_of(hand_in.files)) > _MOST_PARTS:
            return True
        if len(parts) > 1:
            # The parts of one program earn points only when they are built together.
            return any(map(earned, parts.values())) or not earned(hand_in.files)
    folders = [each for each in inside if each.is_folder or is_zip_file(each)]
    loose = [each for each in inside if not each.is_folder and language_of(Path(each.name))]
    return entry.name == zip_name or len(loose + folders) > 1


def _possible_students_in(student: Student, earned: FractionEarned) -> list[str] | None:
    """The parts of an entry that look like different students: two or more, or else [].

    Such a part is a directory that earns points, or a file that earns full marks, since a draft
    earns less. Returns None for an entry with no source, which shows nothing about the class.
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


def _checked_for_sections(
    students: list[Student], path: Path, earned: FractionEarned
) -> list[Student]:
    """If every entry holds several programs, the entries may be sections and not students."""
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


def _class_entries(
    path: Path, scratch: Path, stack: ExitStack, earned: FractionEarned
) -> list[Entry]:
    def in_zip(file: Path) -> Entry:
        return top_of(stack.enter_context(open_zip(file)), of_class=True)

    zip_name = path.stem if is_zip(path) else ""
    entries = _entries_of(in_zip(path) if zip_name else OnDisk(path, follow=True))
    while len(entries) == 1:
        [only] = entries
        if only.is_folder and _is_class_folder(only, zip_name, earned):
            inside = _entries_of(only)
        elif is_zip_file(only) and not download_among(entries):
            try:
                inside = _entries_of(in_zip(only.fetch(scratch)))
            except ArchiveError:
                break
            if not download_among(inside):
                break
        else:
            break
        note(f"taking each entry of {only.name} for a student")
        entries = inside
    return entries


def _holds_several_programs(student: Student, earned: FractionEarned) -> bool:
    """Whether two of the student's uploads each earn points without the other uploads."""
    uploads = list({entry.name: entry for entry in student.entries.values()}.values())
    if len(uploads) < 2:
        return False
    earning = (each for each in uploads[:_MOST_PARTS] if _earns({each.name: each}, earned))
    return len(list(itertools.islice(earning, 2))) == 2


def _is_one_project(student: Student, earned: FractionEarned) -> bool:
    """Whether the student's uploads earn points only when they are built together."""
    alone = ({place: entry} for place, entry in student.entries.items())
    return (
        len(student.entries) <= _MOST_PARTS
        and not any(_earns(each, earned) for each in alone)
        and _earns(student.entries, earned)
    )


def _earns(entries: Mapping[str, Entry], earned: FractionEarned) -> bool:
    with suppress(UserError, OSError), handed_in(entries) as hand_in:
        return earned(hand_in.files) > 0
    return False


def _file_names(student: Student) -> list[str]:
    return sorted({entry.name for entry in student.entries.values()})


def _looks_like_one_source_each(students: Sequence[Student]) -> bool:
    """Whether most students have several sources, and yet no two have a file of the same name.

    In a real class, many students have a main.py. Names such as ann.py and bob.py are people's.
    """
    places = [place for student in students for place in student.entries]
    sources = [sum(bool(language_of(Path(name))) for name in _file_names(s)) for s in students]
    crowded = sum(count for count in sources if count > 1)
    return len(set(places)) == len(places) and 2 * crowded > sum(sources)


def _check_for_two_readings(download: Download, path: Path, earned: FractionEarned) -> None:
    """Refuses names such as lab_3_20231_ann.py, which Canvas would give to a student named lab."""
    students = sorted(_students_in(download), key=lambda each: -len(_file_names(each)))
    first, total = students[0], sum(len(_file_names(each)) for each in students)
    if download.is_certain or total == 1:
        return
    if len({each.name for each in students}) == 1:
        is_ambiguous = not _is_one_project(first, earned)
    else:
        crowded = itertools.takewhile(lambda each: _holds_several_programs(each, earned), students)
        running_totals = itertools.accumulate(len(_file_names(each)) for each in crowded)
        is_ambiguous = _looks_like_one_source_each(students) or any(
            2 * files > total for files in running_totals
        )
    if is_ambiguous:
        raise UserError(
            f"{shown(path)} can be read in two ways. As {download.site}'s download, a student "
            f"named {first.name} handed in {listed(_file_names(first))}: for that, give "
            "--layout canvas. Or each file is a student: for that, give --layout entries"
        )


def _source_text(download: Download | None) -> str:
    if not download:
        return "one for each file, folder or zip"
    text = f"from {download.site}'s download"
    if others := [entry.name for entry in download.other_entries]:
        text += f", except {len(others)} that it did not name: {listed(others)}"
    return text


def _notes_on(students: Sequence[Student], entries: Sequence[Entry]) -> Iterator[str]:
    """`entries` are the entries that were each taken for a student."""
    namesakes = defaultdict(list)
    for entry in entries:
        namesakes[_short_name(entry).casefold()].append(entry.name + "/" * entry.is_folder)
    for names in namesakes.values():
        if len(names) > 1:
            yield (
                f"{listed(names)} are marked as {len(names)} students; if they are one student's "
                "work, put them in one folder"
            )
    if repeating := [each.name for each in students if each.attempts > 1]:
        yield f"only the last attempt is marked for {listed(repeating)}"


def _download_in(entries: Sequence[Entry], layout: str, path: Path) -> Download | None:
    if not layout:
        return download_among(entries)
    if layout == "entries":
        return None
    if not (download := canvas_download(entries)):
        raise UserError(f"{shown(path)}: expected Canvas's names, such as leeann_12_345_main.py")
    return download._replace(is_certain=True)


@contextmanager
def open_class(path: Path, layout: str, earned: FractionEarned) -> Iterator[Roster]:
    """`layout` is one of LAYOUTS, or "" to tell the layout from the names of the entries."""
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
        students, unnamed = list[Student](), list(entries)
        if download := _download_in(entries, layout, path):
            _check_for_two_readings(download, path, earned)
            students, unnamed = _students_in(download), list(download.other_entries)
        students = sorted([*students, *_one_for_each(unnamed)], key=_roster_order)
        if garbled := [each.name for each in students if is_zip(path) and not is_utf8(each.name)]:
            cure = "unpack the zip, and give the folder"
            raise UserError(f"{shown(path)}: the name {garbled[0]} is not UTF-8; {cure}")
        students = _checked_for_sections(students, path, earned)
        yield Roster(students, _source_text(download), list(_notes_on(students, unnamed)))

"""Writes the output directory. Marking again never loses what the teacher wrote there."""

import csv
import hashlib
import io
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardjudge.base.console import as_named, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import numbered, write_files
from cardjudge.engine.judge_binary import check_report_path
from cardjudge.judging.formats import spreadsheet
from cardjudge.judging.scoring import Scheme, points_text
from cardjudge.mark.marks import Mark
from cardjudge.mark.roster import Student
from cardjudge.mark.wording import (
    FEEDBACK_START,
    group_score_texts,
    reason_of,
    score_text,
    verdict_of,
)

COLUMNS = ("student", "score", "max_score", "verdict", "reason")
_RECORD = ".written.json"  # Holds a hash of each file as written, to detect later edits.


def marks_csv(marks: Sequence[Mark], scheme: Scheme) -> bytes:
    """The table starts with a byte order mark, without which Excel garbles non-ASCII names."""
    groups = [f"group {group.name}" for group in scheme.members] if len(scheme.members) > 1 else []
    rows = [[*COLUMNS, "program", *groups, "site_id", "name"]]
    for mark in marks:
        row = [mark.student.name, score_text(mark, scheme), points_text(scheme.most)]
        row += [verdict_of(mark, scheme), reason_of(mark, scheme), mark.program]
        row += group_score_texts(mark, scheme)
        rows.append([*row, mark.student.site_id, mark.student.full_name])
    return spreadsheet(rows).encode("utf-8-sig")


def page_names_for(students: Sequence[Student]) -> list[str]:
    """A path for each student's feedback that is valid on any system, and unique ignoring case."""
    namesakes = Counter(student.name.casefold() for student in students)
    names: dict[str, str] = {}
    for student in students:
        safe = re.sub(r'[<>:"/\\|?*]|^[.-]', "_", as_named(student.name))
        stem = safe.encode()[:200].decode(errors="ignore")
        if namesakes[student.name.casefold()] > 1 and student.site_id:
            stem += f"_{student.site_id}"
        name = next(name for name in numbered(stem) if name.casefold() not in names)
        names[name.casefold()] = f"feedback/{name}.txt"
    return list(names.values())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _record_in(folder: Path) -> dict[str, str] | None:
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        return dict(json.loads((folder / _RECORD).read_bytes())["files"])
    return None


def _starts_with(path: Path, start: str) -> bool:
    with path.open("rb") as file:
        return start.encode() in file.read(200) or path.stat().st_size == 0


def check_folder(folder: Path, page_names: Sequence[str], students: Path) -> None:
    """Raises UserError if marking would replace a file that an earlier marking did not write."""
    if folder.resolve().is_relative_to(students.resolve()):
        raise UserError(f"{shown(folder)} lies in the class, where it would count as a student")
    written = _record_in(folder) or {}
    starts = {"marks.csv": ",".join(COLUMNS), "index.html": "cardjudge mark"}
    for name, start in (starts | dict.fromkeys(page_names, FEEDBACK_START)).items():
        path = folder / name
        if path.exists() and name not in written and not _starts_with(path, start):
            raise UserError(f"will not write over {shown(path)}, which mark did not write")
    (folder / "feedback").mkdir(parents=True, exist_ok=True)
    if "marks.csv" not in written:
        check_report_path(folder / "marks.csv", ".csv", [], [])


def _stale_feedback(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The feedback files from an earlier marking whose students are not in this class."""
    written = _record_in(folder)
    pages = {f"feedback/{path.name}": path for path in sorted(folder.glob("feedback/*.txt"))}
    return [
        name
        for name, path in pages.items()
        if name not in files
        and path.is_file()
        and (_starts_with(path, FEEDBACK_START) if written is None else name in written)
    ]


def _students_in(table: bytes) -> set[tuple[str | None, str]]:
    rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig", errors="replace"), newline=""))
    return {(row.get("student"), row.get("site_id") or "") for row in rows}


def _loses_students(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Whether the new table lacks an earlier student, as when one late student is marked."""
    with suppress(FileNotFoundError, csv.Error):  # An edited table is kept anyway.
        earlier = _students_in((folder / "marks.csv").read_bytes())
        return not earlier <= _students_in(files.get("marks.csv", b""))
    return False


def write_folder(folder: Path, files: Mapping[str, bytes]) -> dict[Path, str]:
    """Writes `files`. Returns the backups that were made, each with the reason for keeping it."""
    written = _record_in(folder)
    gone = _stale_feedback(folder, files)
    causes = dict.fromkeys(gone, "belongs to nobody in this class")
    # Every earlier file is then kept, so that the links on the earlier page still work.
    whole = [*files, *gone] if _loses_students(folder, files) else []
    for name, content in files.items():
        if (folder / name).exists() and (earlier := (folder / name).read_bytes()) != content:
            if written is None:
                causes[name] = "may have been edited"
            elif written.get(name) != _digest(earlier):
                causes[name] = "was edited"
    kept = next(folder / name for name in numbered("earlier") if not (folder / name).exists())
    record = {"version": 1, "files": {name: _digest(content) for name, content in files.items()}}
    copied = [name for name in (*whole, *causes) if (folder / name).is_file()]
    everything: dict[Path, bytes | Path] = {kept / name: folder / name for name in copied}
    everything |= {folder / name: content for name, content in files.items()}
    write_files(everything | {folder / _RECORD: json.dumps(record).encode()}, replace=True)
    # On a case-insensitive file system, a stale name may now be a current student's file.
    current = {(folder / name).stat().st_ino for name in files}
    for name in gone:
        if (folder / name).lstat().st_ino not in current:
            (folder / name).unlink()
    if whole:
        return {kept: "the earlier marking has students who are not in this class"}
    return {kept / name: f"{Path(name).name} {cause}" for name, cause in causes.items()}

"""Recognises a course site's download by its file names: Moodle, Blackboard or Canvas."""

import re
from collections.abc import Sequence

from cardjudge.mark.blackboard import blackboard_download
from cardjudge.mark.entries import Entry
from cardjudge.mark.uploads import Download, Upload

# "Ann Lee_1234_assignsubmission_file" is a directory, or else the prefix of each file's name.
# Moodle's default team, for students who were put in no team, has no id.
_MOODLE = re.compile(
    r"(?s)(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# "leeann_LATE_1234_56789_main.py", where 56789 is the file's own id, or "leeann_1234_text.html".
# Under anonymous grading, the prefix is "anon_Xy7Pq" or "LATE_anon_Xy7Pq". A name may have any of
# Ruby's word characters, which unlike Python's include combining marks.
_CANVAS = re.compile(
    r"(?s)(?:LATE_)?(?:(?P<anonymous>anon_[0-9A-Za-z]{5})"
    r"|(?P<name>[\w\x80-\U0010ffff]*?)(?:_LATE|_late)?_(?P<id>\d+))_"
    r"(?:(?P<number>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
# Canvas calls a second main.py main-1.py. From the ninth on, a UUID takes the number's place.
_HANDED_IN_AGAIN = re.compile(
    r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.[A-Za-z0-9]+)*$)"
)


def _entries_besides(uploads: Sequence[Upload], entries: Sequence[Entry]) -> list[Entry]:
    named = {upload.entry.name for upload in uploads}
    return [entry for entry in entries if entry.name not in named]


def _moodle_download(entries: Sequence[Entry]) -> Download | None:
    uploads = []
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            kind = "" if found["kind"] == "file" else found["kind"]
            place = kind if entry.is_folder else found["file"] or entry.name
            uploads.append(Upload(found["name"], found["id"] or "", place, entry))
    return Download("Moodle", uploads, _entries_besides(uploads, entries)) if uploads else None


def canvas_download(entries: Sequence[Entry]) -> Download | None:
    uploads, files, is_certain = [], set(), False
    for entry in entries:
        if not entry.is_folder and (found := _CANVAS.fullmatch(entry.name)):
            site_id = found["id"] or found["anonymous"].removeprefix("anon_")
            name = found["anonymous"] or found["name"] or site_id
            uploads.append(Upload(name, site_id, found["file"] or found["typed"], entry))
            files |= {(found["number"], found["file"])} if found["number"] else set()
            is_certain |= bool(found["anonymous"] or found["typed"]) or "_LATE_" in entry.name
    # In a real download, a student's id has one name and a file's id has one file name. That rules
    # out ann_2024_1_main.py beside bob_2024_1_main.py. The members of a group share their files.
    people = {(upload.site_id, upload.name) for upload in uploads}
    has_ids = len(dict(files)) == len(files) and len(dict(people)) == len(people)
    if not uploads or not has_ids or 2 * len(uploads) < len(entries):
        return None
    # The student's other files import calc-1.py as calc.py, so the file gets both names.
    taken = {(upload.site_id, upload.place) for upload in uploads}
    for upload in list(uploads):
        first = _HANDED_IN_AGAIN.sub("", upload.place)
        if (upload.site_id, first) not in taken and not first.lower().endswith(".zip"):
            uploads.append(upload._replace(place=first))
            taken.add((upload.site_id, first))
    return Download("Canvas", uploads, _entries_besides(uploads, entries), is_certain)


def download_among(entries: Sequence[Entry]) -> Download | None:
    """Returns None if no course site named these entries."""
    return _moodle_download(entries) or blackboard_download(entries) or canvas_download(entries)

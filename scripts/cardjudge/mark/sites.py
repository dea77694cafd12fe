"""How course sites name the entries of a class's download."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardjudge.mark.entries import Entry

# A folder for each kind of submission, or else loose files with the same start:
# "Ann Lee_1234_assignsubmission_file". A team that nobody was put in has no id.
_MOODLE = re.compile(
    r"(?s)(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# "leeann_LATE_1234_56789_main.py", where 56789 is the file's own id, or "leeann_1234_text.html".
# Under anonymous grading, the start is "anon_Xy7Pq" or "LATE_anon_Xy7Pq". A name may have any of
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


class Upload(NamedTuple):
    """An entry, with whose it is and its place in that student's tree."""

    name: str
    site_id: str
    place: str
    entry: Entry


def _moodle_uploads(entries: Sequence[Entry]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            kind = "" if found["kind"] == "file" else found["kind"]
            place = kind if entry.is_folder else found["file"] or entry.name
            uploads.append(Upload(found["name"], found["id"] or "", place, entry))
    return uploads


def _canvas_uploads(entries: Sequence[Entry]) -> list[Upload]:
    uploads, files = [], set()
    for entry in entries:
        if not entry.is_folder and (found := _CANVAS.fullmatch(entry.name)):
            site_id = found["id"] or found["anonymous"].removeprefix("anon_")
            name = found["anonymous"] or found["name"] or site_id
            uploads.append(Upload(name, site_id, found["file"] or found["typed"], entry))
            files |= {(found["number"], found["file"])} if found["number"] else set()
    # Names such as ann_2024_1_main.py only look alike: an id is one person's, or one file's. The
    # members of a group share their files.
    people = {(upload.site_id, upload.name) for upload in uploads}
    has_ids = len(dict(files)) == len(files) and len(dict(people)) == len(people)
    if not has_ids or 2 * len(uploads) < len(entries):
        return []
    # The student's other files know it by its first name, so it gets that too.
    taken = {(upload.site_id, upload.place) for upload in uploads}
    for upload in list(uploads):
        first = _HANDED_IN_AGAIN.sub("", upload.place)
        if (upload.site_id, first) not in taken and not first.lower().endswith(".zip"):
            uploads.append(upload._replace(place=first))
            taken.add((upload.site_id, first))
    return uploads


def uploads_among(entries: Sequence[Entry]) -> list[Upload]:
    """Of the entries that a course site named."""
    return _moodle_uploads(entries) or _canvas_uploads(entries)

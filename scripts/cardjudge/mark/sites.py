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
_CANVAS = re.compile(
    r"(?s)(?:LATE_)?(?P<name>\w*?)(?:_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?P<number>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_HANDED_IN_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # Canvas calls a second main.py main-1.py.


class Share(NamedTuple):
    """An entry, with whose it is and its place in that student's tree."""

    name: str
    site_id: str
    place: str
    entry: Entry


def _moodle_shares(entries: Sequence[Entry]) -> list[Share]:
    shares = []
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            kind = "" if found["kind"] == "file" else found["kind"]
            place = kind if entry.is_folder else found["file"] or entry.name
            shares.append(Share(found["name"], found["id"] or "", place, entry))
    return shares


def _canvas_shares(entries: Sequence[Entry]) -> list[Share]:
    files = [entry for entry in entries if not entry.is_folder]
    matches = [(entry, found) for entry in files if (found := _CANVAS.fullmatch(entry.name))]
    # Names such as ann_2024_1_main.py only look alike: their numbers are no ids.
    numbers = [found["number"] for _, found in matches if found["number"]]
    people = {(found["name"], found["id"]) for _, found in matches}
    ids = {site_id for _, site_id in people}
    has_ids = len(set(numbers)) == len(numbers) and len(ids) == len(people)
    if not has_ids or 2 * len(matches) < len(entries):
        return []
    shares = []
    for entry, found in matches:
        place = found["file"] or found["typed"]
        shares.append(Share(found["name"] or found["id"], found["id"], place, entry))
    # The student's other files know it by its first name, so it gets that too.
    taken = {(share.site_id, share.place) for share in shares}
    for share in list(shares):
        first = _HANDED_IN_AGAIN.sub("", share.place)
        if (share.site_id, first) not in taken and not first.lower().endswith(".zip"):
            shares.append(share._replace(place=first))
            taken.add((share.site_id, first))
    return shares


def shares_among(entries: Sequence[Entry]) -> list[Share]:
    """Of the entries that a course site named."""
    return _moodle_shares(entries) or _canvas_shares(entries)

"""Reads Blackboard's download, which has the files of each attempt and a receipt for it.

HW1_user1_attempt_2026-10-01-11-00-00.txt         the receipt
HW1_user1_attempt_2026-10-01-11-00-00_main.cpp    a file that user1 handed in as main.cpp
"""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardjudge.mark.entries import Entry, small_text_of
from cardjudge.mark.uploads import Download, Upload

_NAME = re.compile(
    r"(?s)(?P<owner>.+?)_(?P<word>[^_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
# These three are for a receipt, whose first line is like "Name: Ann Lee (user1)".
_PERSON = re.compile(r"(?:[^:\uff1a\n]*[:\uff1a])?(?P<name>.*)\((?P<user>.+)\)\s*(?:\n|$)")
_TYPED_TEXT = re.compile(
    r"(?m)^Submission Field:\s*\n(?!There is no student submission text|Comments:)\s*\S"
)
_RENAMED = re.compile(r"(?m)^\s*Original filename: ([^/\0\n]*[^/\0\s.])\n\s*Filename: (.+)")


class _File(NamedTuple):
    entry: Entry
    owner: str  # The assignment's title and the user name, as in "HW1_user1".
    word: str  # "attempt", which a site in another language may translate.
    time: str
    name: str  # As handed in. Empty for a receipt.
    receipt: str  # The text, if this is a receipt.

    @property
    def title(self) -> str:
        """The start of `owner`, as in "HW1_", if this receipt names the user. Otherwise ""."""
        person = _PERSON.match(self.receipt)
        is_owner = person and self.owner.endswith(f"_{person['user']}")
        return self.owner.removesuffix(person["user"]) if person and is_owner else ""


def _files_among(entries: Sequence[Entry]) -> list[_File]:
    files = []
    for entry in entries:
        if found := _NAME.fullmatch(entry.name):
            receipt = "" if found["file"] else small_text_of(entry)
            owner, word, time = found.group("owner", "word", "time")
            files.append(_File(entry, owner, word, time, found["file"] or "", receipt))
    words = {"attempt", *(each.word for each in files if each.title)}
    return [each for each in files if each.word in words]


def _title_of(files: Sequence[_File]) -> str:
    """The prefix to remove from every owner. Both titles and user names may have underscores."""
    titles = {each.title for each in files} - {""}
    shared = os.path.commonprefix([each.owner for each in files])
    if not titles:
        return shared[: shared.rfind("_") + 1]
    # With two assignments in one directory, the titles stay in the students' names.
    return min(titles) if len(titles) == 1 and shared.startswith(min(titles)) else ""


def _places_of(attempt: Sequence[_File]) -> Mapping[str, str]:
    """Maps the names in the download to the student's own names, which the receipt lists."""
    receipt = "".join(each.receipt for each in attempt)
    originals = {name: original for original, name in _RENAMED.findall(receipt)}
    places = {
        each.entry.name: originals.get(each.entry.name, each.name) for each in attempt if each.name
    }
    # Code that was typed into the site is in the receipt, so the teacher must look there.
    if not places or _TYPED_TEXT.search(receipt):
        places |= {each.entry.name: each.entry.name for each in attempt if not each.name}
    return places


def _full_name_in(files: Sequence[_File]) -> str:
    """The name in the latest receipt that has a name, or ""."""
    receipts = (each.receipt for each in sorted(files, key=lambda each: each.time, reverse=True))
    return next((found["name"].strip() for found in map(_PERSON.match, receipts) if found), "")


def blackboard_download(entries: Sequence[Entry]) -> Download | None:
    """Takes only the last attempt of each student."""
    if not (files := _files_among(entries)):
        return None
    by_owner: dict[str, list[_File]] = defaultdict(list)
    for file in files:
        by_owner[file.owner].append(file)
    title, uploads = _title_of(files), []
    for owner, own in by_owner.items():
        user, times = owner.removeprefix(title) or owner, sorted({each.time for each in own})
        last = [each for each in own if each.time == times[-1]]
        places, full_name = _places_of(last), _full_name_in(own)
        uploads += [
            Upload(
                user,
                user,
                places[each.entry.name],
                each.entry,
                len(times),
                full_name,
                is_receipt=not each.name,
            )
            for each in last
            if each.entry.name in places
        ]
    named = {each.entry.name for each in files}
    return Download("Blackboard", uploads, [each for each in entries if each.name not in named])

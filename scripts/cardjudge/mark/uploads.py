"""What the readers of the course sites' downloads return."""

from collections.abc import Sequence
from typing import NamedTuple

from cardjudge.mark.entries import Entry


class Upload(NamedTuple):
    """A file or directory in a download, with the student who handed it in."""

    name: str
    site_id: str
    place: str  # Its path among the student's files, without the site's prefix.
    entry: Entry
    attempts: int = 1  # How many of the student's attempts the download holds.
    full_name: str = ""  # Such as "Ann Lee", if `name` is a user name.
    is_receipt: bool = False  # Blackboard's receipt has any text that the student typed.


class Download(NamedTuple):
    site: str
    uploads: Sequence[Upload]
    other_entries: Sequence[Entry]  # The entries that the site did not name.
    is_certain: bool = True  # False if people could have given their files such names.

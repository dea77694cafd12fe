"""One interface for files and directories, whether they are on disk or in a zip."""

import os
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from cardjudge.base.archives import ArchiveError, extract, is_link, name_of, path_of
from cardjudge.base.errors import UserError

_SYSTEM_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini", ".DS_Store"}
_LARGEST_TEXT = 1 << 20


class OnDisk:
    unpacked_size = 0

    def __init__(self, path: Path, *, follow: bool = False) -> None:
        self.name, self.path = path.name, path.resolve() if follow else path
        self.is_link = self.path.is_symlink()
        self.is_folder = not self.is_link and self.path.is_dir()

    def children(self) -> list["Entry"]:
        paths = [self.path / name for name in sorted(os.listdir(self.path))]
        # Reading a pipe or a device might never end.
        return [OnDisk(each) for each in paths if each.is_symlink() or not _is_special(each)]

    def target(self, _scratch: Path) -> str:
        return os.readlink(self.path)

    def fetch(self, _scratch: Path) -> Path:
        return self.path


def _is_special(path: Path) -> bool:
    return not path.is_file() and not path.is_dir()


class InZip:
    def __init__(self, name: str, archive: zipfile.ZipFile, *, of_class: bool) -> None:
        self.name, self.archive, self.of_class = name, archive, of_class
        self.members: list[zipfile.ZipInfo] = []  # A file has one, unless the zip repeats it.
        self.inside: dict[str, InZip] = {}

    @property
    def is_folder(self) -> bool:
        return bool(self.inside) or not self.members

    @property
    def is_link(self) -> bool:
        return not self.is_folder and is_link(self.members[0])

    @property
    def unpacked_size(self) -> int:
        return sum(member.file_size for member in self.members)

    def children(self) -> list["Entry"]:
        return [self.inside[name] for name in sorted(self.inside)]

    def target(self, scratch: Path) -> str:
        with self.fetch(scratch).open("rb") as file:
            return os.fsdecode(file.read(4096))

    def fetch(self, scratch: Path) -> Path:
        path = Path(tempfile.mkdtemp(dir=scratch), "file")
        try:
            if len(self.members) > 1:
                raise ArchiveError(f"it holds '{name_of(self.members[0])}' twice")
            extract(self.archive, self.members[0], path)
        except ArchiveError as error:
            if self.of_class:
                raise UserError(f"the class's zip cannot be read: {error}") from None
            raise
        return path


Entry = OnDisk | InZip


def top_of(archive: zipfile.ZipFile, *, of_class: bool) -> InZip:
    """The zip's top directory.

    With `of_class`, damage raises UserError instead of ArchiveError, since no student caused it.
    """
    top = InZip("", archive, of_class=of_class)
    for member in archive.infolist():
        entry = top
        for name in path_of(member).parts:
            entry = entry.inside.setdefault(name, InZip(name, archive, of_class=of_class))
        if not name_of(member).endswith("/"):
            entry.members.append(member)
    return top


def is_zip_file(entry: Entry) -> bool:
    return not entry.is_folder and not entry.is_link and entry.name.lower().endswith(".zip")


def small_text_of(entry: Entry) -> str:
    """The text of a file, up to 1 MiB. Returns "" if the entry cannot be read as a file."""
    if entry.is_folder or entry.is_link or entry.unpacked_size > _LARGEST_TEXT:
        return ""
    with suppress(UserError, OSError), tempfile.TemporaryDirectory() as scratch:
        path = entry.fetch(Path(scratch))
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.read(_LARGEST_TEXT)
    return ""


def children_of(folder: Entry) -> list[Entry]:
    """The entries of a directory, except the metadata files that macOS and Windows add."""
    return [
        entry
        for entry in folder.children()
        if entry.name not in _SYSTEM_LITTER and not entry.name.startswith("._")
    ]

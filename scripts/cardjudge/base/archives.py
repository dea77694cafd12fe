"""Unpacking untrusted zip files, with limits on their total size and number of files."""

import errno
import lzma
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from cardjudge.base.errors import UserError


class ArchiveError(UserError):
    """The message says what is wrong with the zip."""


class Allowance:
    """How many more bytes and files may be unpacked. Nested zips share one Allowance."""

    def __init__(self, mebibytes: int, files: int) -> None:
        self.limits = (mebibytes, files)
        self.bytes, self.files = mebibytes << 20, files

    def take(self, size: int, files: int) -> None:
        """Subtract `size` bytes and `files` files. Raise ArchiveError if a limit is exceeded."""
        self.bytes -= size
        self.files -= files
        if self.bytes < 0:
            raise ArchiveError(f"it unpacks to more than {self.limits[0]} MiB")
        if self.files < 0:
            raise ArchiveError(f"it holds more than {self.limits[1]} files")


def is_zip(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kpp") and path.is_file()


def name_of(member: zipfile.ZipInfo) -> str:
    """Return the member's name, with the backslashes that Windows writes changed to slashes.

    The name is always decoded as UTF-8, because many tools write UTF-8 without setting its flag.
    """
    stored = member.orig_filename.encode("utf-8" if member.flag_bits & 0x800 else "cp437")
    return stored.decode(errors="surrogateescape").partition("\0")[0].replace("\\", "/")


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise ArchiveError(f"it is not a readable zip ({error})") from None


def path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    """Return the member's relative path. Raise ArchiveError if it leads outside the zip."""
    path = PurePosixPath(name_of(member))
    if (path.is_absolute() and path.name) or ".." in path.parts:
        raise ArchiveError(f"the path '{path}' leads outside it")
    return path.relative_to(path.anchor)


def is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> None:
    """Write one member of the zip to `path`.

    zipfile never reads more than a member's declared size, so the caller can check size limits
    before it extracts anything.
    """
    name = name_of(member)
    try:
        is_folder = name.endswith("/")
        (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        if is_folder:
            return
        with archive.open(member) as packed, path.open("xb") as file:
            shutil.copyfileobj(packed, file, 1 << 20)
    except (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = "it needs a password" if member.flag_bits & 1 else error
        raise ArchiveError(f"cannot unpack '{name}': {cause}") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise ArchiveError(f"cannot unpack '{name}': {error.strerror or error}") from None
    if member.external_attr >> 16 & 0o100:
        path.chmod(0o755)


def unpack(path: Path, folder: Path) -> Path:
    """Unpack a zip of tests or a problem package into `folder`, and return `folder`."""
    try:
        with open_zip(path) as archive:
            members = archive.infolist()
            Allowance(16384, 500_000).take(sum(each.file_size for each in members), len(members))
            folder.mkdir(parents=True, exist_ok=True)
            for member in members:
                name = path_of(member)
                if is_link(member):
                    raise ArchiveError(f"'{name}' is a link, which could lead outside it")
                if "__MACOSX" not in name.parts:
                    extract(archive, member, folder / name)
    except ArchiveError as error:
        raise ArchiveError(f"{path.name}: {error}") from None
    return folder

"""Tests in a zip. Reports treat the zip as a folder, so all.zip/t/2 is one of its tests."""

from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.engine.judge_binary import list_tests


def zip_of(path: Path) -> Path | None:
    """Return all.zip for all.zip and for all.zip/t/2, or None if there is no such file."""
    named_zip = (each for each in (path, *path.parents) if each.suffix.lower() == ".zip")
    return next(filter(Path.is_file, named_zip), None)


def unzipped(paths: Sequence[Path], scratch: Path) -> list[Path]:
    """Unpack the zips in `scratch`, and return the paths as they are there. Others stay as is."""
    folders: dict[Path, Path] = {}
    found = []
    for path in paths:
        if archive := zip_of(path):
            folders[archive] = folders.get(archive) or _unpack(archive, scratch)
            found.append(_place_in(folders[archive], archive, path))
        else:
            found.append(path)
    return found


def _unpack(archive: Path, scratch: Path) -> Path:
    # Imported late, because most runs do not need it and start faster.
    from cardjudge.base.archives import unpack

    folder = scratch / archive.name
    while folder.exists():
        folder = folder.with_name(f"_{folder.name}")
    return unpack(archive, folder)


def _place_in(folder: Path, archive: Path, path: Path) -> Path:
    """Return the folder or the input file that `path` names in the unpacked zip."""
    inner = path.relative_to(archive)
    if ".." not in inner.parts:
        if (folder / inner).exists():
            return folder / inner
        for test in list_tests([folder]):
            if Path(test.name) == folder / inner:
                return test.input
    raise UserError(f"{shown(archive)} has no test named {inner}")

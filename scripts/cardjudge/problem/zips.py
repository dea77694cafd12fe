"""Tests in a zip. Reports treat the zip as a folder, so all.zip/t/2 is one of its tests."""

import os
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.engine.judge_binary import list_tests


def zip_of(path: Path) -> Path | None:
    """Return all.zip for all.zip and for all.zip/t/2, or None if there is no such file."""
    named_zip = (each for each in (path, *path.parents) if each.suffix.lower() == ".zip")
    return next(filter(Path.is_file, named_zip), None)


def unzipped(paths: Sequence[Path], scratch: Path) -> tuple[list[Path], str | None]:
    """Unpack the zips in `scratch`. Return the paths as they are there, and a prefix, if any.

    Without the prefix, a path is again one that the user can type, such as ../all.zip/t/2.
    """
    archives = {
        zipped: Path(os.path.relpath(zipped)) for zipped in filter(None, map(zip_of, paths))
    }
    if not archives:
        return list(paths), None
    # Imported late, because most runs do not need it and start faster.
    from cardjudge.base.archives import unpack

    depth = max(relative.parts.count("..") for relative in archives.values())
    (base := scratch.joinpath(*["down"] * depth)).mkdir(parents=True, exist_ok=True)
    for relative in set(archives.values()):
        unpack(relative, base / relative)
    found = [
        _place_in(base / archives[zipped], zipped, path) if (zipped := zip_of(path)) else path
        for path in paths
    ]
    return found, f"{shown(base)}/"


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

"""Building with CMake, which is skipped when no source has changed."""

import fcntl
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from cardjudge.base.console import note, pass_on, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import stamp_of
from cardjudge.base.places import IS_INSTALLED, ROOT, build_folder, program_path
from cardjudge.base.processes import cores
from cardjudge.engine.toolchain import require_build_tools

Stamps = dict[str, str]  # A file's path, and its size and times.


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other runs of the scripts out of a folder, which is made if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _source_stamps() -> Stamps:
    paths = [str(ROOT / "CMakeLists.txt")]
    for top in ("judge", "problems", "scripts/cmake"):
        for folder, _, names in os.walk(ROOT / top):
            paths += (f"{folder}/{name}" for name in names if not name.endswith((".md", ".pyc")))
    return {path: stamp_of(path) for path in paths}


def _cmake(*arguments: str) -> None:
    result = subprocess.run(
        ["cmake", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    if result.returncode != 0:
        pass_on(result.stdout.decode(errors="replace").rstrip())
        raise UserError(f"the build in {shown(build_folder())} failed; the cause is above")


def _forget_another_checkout() -> bool:
    """A build folder that was copied or moved along with its checkout still names the old place."""
    cache_file = build_folder() / "CMakeCache.txt"
    settings = cache_file.read_bytes() if cache_file.exists() else b""
    origin = re.search(rb"^CMAKE_HOME_DIRECTORY:INTERNAL=(.*)", settings, re.MULTILINE)
    if not origin or Path(os.fsdecode(origin[1])).resolve() == ROOT:
        return False
    if b"CMAKE_PROJECT_NAME:STATIC=cardjudge\n" not in settings:
        raise UserError(f"{shown(build_folder())} holds the build of another project")
    cache_file.unlink()
    return True


def _configure(options: list[str]) -> None:
    folder = build_folder()
    if not (folder / "CMakeCache.txt").exists() and not shutil.which("make"):
        options = [*options, "-G", "Ninja"]
    _cmake("-S", str(ROOT), "-B", str(folder), *options)


def _build(targets: list[str], options: list[str], *, skip_if_current: bool) -> None:
    folder = build_folder()
    record_path = folder / "script-stamps.json"
    with _locked(folder):
        sources = _source_stamps()
        try:
            recorded, programs = json.loads(record_path.read_text())
        except (FileNotFoundError, ValueError):
            recorded, programs = {}, {}
        if sources != recorded:
            programs = {}
        if skip_if_current and all(
            programs.get(target) == stamp_of(program_path(target)) for target in targets
        ):
            return

        require_build_tools()
        note(f"building {', '.join(targets)} in {shown(folder)}")
        moved = _forget_another_checkout()
        _configure(options)
        # make looks only for newer files, so it would miss an old copy that was moved back.
        changed = [path for path in recorded if sources.get(path) not in (None, "", recorded[path])]
        if moved or any(
            os.stat(path).st_mtime_ns <= record_path.stat().st_mtime_ns for path in changed
        ):
            _cmake("--build", str(folder), "--target", "clean")
        try:
            _cmake("--build", str(folder), "--parallel", str(cores()), "--target", *targets)
            built = os.listdir(folder / "bin") if "all" in targets else targets
            programs |= {name: stamp for name in built if (stamp := stamp_of(program_path(name)))}
        finally:
            record_path.write_text(json.dumps([sources, programs]))


@cache
def build_programs(*names: str) -> None:
    """Bring the judge and the named problems up to date. An install has them already."""
    if not IS_INSTALLED:
        _build(["judge", *names], [], skip_if_current=True)


def build_targets(targets: list[str], options: list[str]) -> None:
    """Configure with the given CMake options, and build any targets."""
    _build(targets, options, skip_if_current=False)

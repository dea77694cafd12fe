"""Building with CMake, which is skipped when no source has changed."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import PIPE, STDOUT

from cardjudge.base.console import Progress, note, pass_on, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import stamp_of
from cardjudge.base.places import IS_INSTALLED, ROOT, build_folder, program_path
from cardjudge.base.processes import child, cores
from cardjudge.engine.toolchain import require_build_tools

Stamps = dict[str, str]  # A file's path, and its size and times.
# make starts a step with [ 40%], and Ninja with [4/10].
_STEP = re.compile(r"(\[[ \d%/]+\]) Building .*/([\w-]+)\.dir/")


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


def _cmake(arguments: list[str], progress: Progress) -> None:
    lines = []
    with child(["cmake", *arguments], own_group=True, stdout=PIPE, stderr=STDOUT) as process:
        for raw in process.stdout or ():
            lines.append(line := raw.decode(errors="replace").rstrip())
            if step := _STEP.match(line):
                progress.show(f"{step[1]} compiling {step[2]}")
        process.wait()
    if process.returncode != 0:
        pass_on("\n".join(lines))
        raise UserError(f"the build in {shown(build_folder())} failed; the cause is above")


def _configure(options: list[str]) -> None:
    require_build_tools()
    folder = build_folder()
    if not (folder / "CMakeCache.txt").exists():
        # Looking for GoogleTest takes time, so that waits until the tests ask for it.
        generator = [] if shutil.which("make") else ["-G", "Ninja"]
        options = ["-DCARDJUDGE_TESTS=OFF", *generator, *options]
    with Progress() as progress:
        progress.show("asking the compiler what it can do")
        _cmake(["-S", str(ROOT), "-B", str(folder), *options], progress)


def _would_mislead_make(recorded: Stamps, sources: Stamps, record_path: Path) -> bool:
    """make looks only for newer files. It misses an older copy, and a checkout that was moved."""
    if recorded and str(ROOT / "CMakeLists.txt") not in recorded:
        (build_folder() / "CMakeCache.txt").unlink(missing_ok=True)  # It names the old place.
        return True
    changed = [path for path in recorded if sources.get(path) not in (None, "", recorded[path])]
    return any(os.stat(path).st_mtime_ns <= record_path.stat().st_mtime_ns for path in changed)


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

        note(f"building {', '.join(targets)} in {shown(folder)}")
        anew = ["--clean-first"] if _would_mislead_make(recorded, sources, record_path) else []
        _configure([*options, f"-DCARDJUDGE_WANTED={';'.join(targets)}"])
        target = "all" if "all" in targets else "wanted"
        building = ["--build", str(folder), "--parallel", str(cores()), "--target", target, *anew]
        try:
            with Progress() as progress:
                _cmake(building, progress)
            built = os.listdir(folder / "bin") if target == "all" else targets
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

"""Building with CMake, which is skipped when no source has changed."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

from cardjudge.base.console import Progress, note, pass_on, shown
from cardjudge.base.environment import program_environment
from cardjudge.base.errors import UserError
from cardjudge.base.files import stamp_of
from cardjudge.base.places import IS_INSTALLED, ROOT, build_folder, target_path
from cardjudge.base.processes import child, cores
from cardjudge.engine.toolchain import require_build_tools

Stamps = dict[str, str]  # Maps a file's path to its stamp_of().
# make starts a line of progress with [ 40%], and Ninja with [4/10].
_STEP = re.compile(r"(\[[ \d%/]+\]) Building .*/([\w-]+)\.dir/")
_current: set[str] = set()  # The targets that this process has brought up to date.
_announced: set[str] = set()


class BuildError(Exception):
    """CMake failed. The message is everything that it printed."""


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Create the directory if necessary, and lock it against other cardjudge processes."""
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
    command, environment = ["cmake", *arguments], program_environment()
    with child(command, own_group=True, env=environment, stdout=PIPE, stderr=STDOUT) as process:
        for raw in process.stdout or ():
            lines.append(line := raw.decode(errors="replace").rstrip())
            if step := _STEP.match(line):
                progress.show(f"{step[1]} compiling {step[2]}")
        process.wait()
    if process.returncode != 0:
        raise BuildError("\n".join(lines))


def _configure(options: list[str]) -> None:
    require_build_tools()
    folder = build_folder()
    if not (folder / "CMakeCache.txt").exists():
        # Searching for GoogleTest is slow, so leave it until the tests are built.
        generator = [] if shutil.which("make") else ["-G", "Ninja"]
        options = ["-DCARDJUDGE_TESTS=OFF", *generator, *options]
    with Progress() as progress:
        progress.show("asking the compiler what it can do")
        _cmake(["-S", str(ROOT), "-B", str(folder), *options], progress)


def _has_moved(cmake_cache: Path) -> bool:
    """Whether the build directory or the checkout has moved since CMake was configured."""
    text = os.fsdecode(cmake_cache.read_bytes()) if cmake_cache.exists() else ""
    places = {"CMAKE_HOME_DIRECTORY": ROOT, "CMAKE_CACHEFILE_DIR": cmake_cache.parent}
    return any(
        Path(recorded).resolve() != place.resolve()
        for key, place in places.items()
        for recorded in re.findall(rf"(?m)^{key}:INTERNAL=(.*)", text)
    )


def _has_backdated_source(recorded: Stamps, sources: Stamps, record_path: Path) -> bool:
    """Whether a source was replaced by an older file, which make would treat as unchanged."""
    changed = [path for path in recorded if sources.get(path) not in (None, "", recorded[path])]
    return any(os.stat(path).st_mtime_ns <= record_path.stat().st_mtime_ns for path in changed)


def _every_program() -> list[str]:
    """Return the CMake target of each program that is in the build directory."""
    solutions = [f"solution-{path.name}" for path in build_folder().glob("solution/*")]
    return [*os.listdir(build_folder() / "bin"), *solutions]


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
            programs.get(target) == stamp_of(target_path(target)) for target in targets
        ):
            return

        named = ", ".join(targets) if len(targets) < 5 else f"{len(targets)} programs"
        # After a failure the caller may retry with fewer targets. Do not announce those again.
        if not _announced.issuperset(targets):
            note(f"building {named} in {shown(folder)}")
        _announced.update(targets)
        if has_moved := _has_moved(cmake_cache := folder / "CMakeCache.txt"):
            cmake_cache.unlink()
        must_clean = has_moved or _has_backdated_source(recorded, sources, record_path)
        clean_option = ["--clean-first"] if must_clean else []
        _configure([*options, f"-DCARDJUDGE_WANTED={';'.join(targets)}"])
        target = "all" if "all" in targets else "wanted"
        building = [
            "--build",
            str(folder),
            "--parallel",
            str(cores()),
            "--target",
            target,
            *clean_option,
        ]
        try:
            with Progress() as progress:
                _cmake(building, progress)
            built = _every_program() if target == "all" else targets
            programs |= {name: stamp for name in built if (stamp := stamp_of(target_path(name)))}
        finally:
            record_path.write_text(json.dumps([sources, programs]))


@contextmanager
def _build_errors_reported() -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        pass_on(str(error))
        raise UserError(
            f"the build in {shown(build_folder())} failed; the cause is above"
        ) from None


def try_to_build(*targets: str) -> None:
    """Bring the judge and the targets up to date, or raise BuildError.

    Does nothing in an installation, where they are already built.
    """
    if not IS_INSTALLED and not _current.issuperset(wanted := ["judge", *targets]):
        _build(wanted, [], skip_if_current=True)
        _current.update(wanted)


def build_programs(*targets: str) -> None:
    """Like try_to_build, but on failure print CMake's output and raise UserError."""
    with _build_errors_reported():
        try_to_build(*targets)


def build_targets(targets: list[str], options: list[str]) -> None:
    """Configure with these CMake options and build the targets, even if no source has changed."""
    with _build_errors_reported():
        _build(targets, options, skip_if_current=False)

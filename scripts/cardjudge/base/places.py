"""Where things are, in a checkout and in an install, whose share/cardjudge mirrors a checkout."""

import os
import zlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROBLEMS = ROOT / "problems"
TESTDATA = ROOT / "testdata"
SCRIPTS = ROOT / "scripts"
TEMPLATE = SCRIPTS / "template"
JUDGE_OPTIONS = ROOT / "judge" / "options.inc"
# Only an install has this file. Its two lines are the paths from ROOT to the folder of the fast
# programs and to the folder of the built solutions.
_WAY_TO_PROGRAMS = ROOT / "programs.txt"
IS_INSTALLED = _WAY_TO_PROGRAMS.exists()


def _own_folder(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual).absolute() / "cardjudge"


def config_file() -> Path:
    return _own_folder("XDG_CONFIG_HOME", ".config") / "config.toml"


def python_packages() -> Path:
    """Where we ask pip to put a package, since many a Python lets nothing into its own folders."""
    return _own_folder("XDG_DATA_HOME", ".local/share") / "python"


@cache
def build_folder() -> Path:
    """In the person's own cache for an install, and for a checkout that is read-only."""
    chosen = os.environ.get("CARDJUDGE_BUILD_DIR")
    folder = Path(chosen or ROOT / "build").absolute()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if (chosen or not IS_INSTALLED) and os.access(nearest, os.W_OK):
        return folder
    return _own_folder("XDG_CACHE_HOME", ".cache") / f"build-{zlib.crc32(bytes(ROOT)):08x}"


def cache_folder() -> Path:
    return Path(os.environ.get("CARDJUDGE_CACHE_DIR") or build_folder() / "cache").absolute()


def _installed_folders() -> list[Path]:
    return [(ROOT / way).resolve() for way in _WAY_TO_PROGRAMS.read_text().splitlines()]


def program_path(name: str) -> Path:
    """The judge, or the fast program of one of our problems."""
    return (_installed_folders()[0] if IS_INSTALLED else build_folder() / "bin") / name


def solution_path(name: str) -> Path:
    """The built solution.cpp of one of our problems that also has a fast program."""
    return (_installed_folders()[1] if IS_INSTALLED else build_folder() / "solution") / name


def target_path(target: str) -> Path:
    """The file that CMake builds for a target, such as bridgepts or solution-bridgepts."""
    name = target.removeprefix("solution-")
    return program_path(name) if name == target else solution_path(name)

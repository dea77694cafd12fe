"""The paths of cardjudge's files, both in a checkout and in an installation.

An installation's share/cardjudge directory has the same layout as a checkout.
"""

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
# Only an installation has this file. Line 1 is the directory of the fast programs, and line 2 is
# the directory of the built solutions. Both are relative to ROOT.
_PROGRAM_FOLDERS_FILE = ROOT / "programs.txt"
IS_INSTALLED = _PROGRAM_FOLDERS_FILE.exists()


def _xdg_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default).absolute() / "cardjudge"


def config_file() -> Path:
    return _xdg_folder("XDG_CONFIG_HOME", ".config") / "config.toml"


def python_packages() -> Path:
    """Return the directory for `pip install --target`. Many Pythons forbid installs in theirs."""
    return _xdg_folder("XDG_DATA_HOME", ".local/share") / "python"


@cache
def build_folder() -> Path:
    """Return $CARDJUDGE_BUILD_DIR if it is set, or else build/ in the checkout.

    If that directory is not writable, or if this is an installation and the variable is not set,
    return a directory in the user's cache instead.
    """
    chosen = os.environ.get("CARDJUDGE_BUILD_DIR")
    folder = Path(chosen or ROOT / "build").absolute()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if (chosen or not IS_INSTALLED) and os.access(nearest, os.W_OK):
        return folder
    return _xdg_folder("XDG_CACHE_HOME", ".cache") / f"build-{zlib.crc32(bytes(ROOT)):08x}"


def cache_folder() -> Path:
    """Return the cache's path. It is resolved, because paths in the cache go into cache keys."""
    return Path(os.environ.get("CARDJUDGE_CACHE_DIR") or build_folder() / "cache").resolve()


def _installed_folders() -> list[Path]:
    return [(ROOT / line).resolve() for line in _PROGRAM_FOLDERS_FILE.read_text().splitlines()]


def program_path(name: str) -> Path:
    """Return the path of the judge, or of the fast program of a built-in problem."""
    return (_installed_folders()[0] if IS_INSTALLED else build_folder() / "bin") / name


def solution_path(name: str) -> Path:
    """Return the path of the built solution.cpp of a built-in problem with a fast program."""
    return (_installed_folders()[1] if IS_INSTALLED else build_folder() / "solution") / name


def target_path(target: str) -> Path:
    """The file that CMake builds for a target, such as bridgepts or solution-bridgepts."""
    name = target.removeprefix("solution-")
    return program_path(name) if name == target else solution_path(name)

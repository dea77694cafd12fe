"""Finding the tools that a command needs, and installing missing tools or saying how to."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from types import ModuleType

from cardjudge.base.console import ask_to_confirm, note
from cardjudge.base.errors import MissingToolError, UserError
from cardjudge.base.places import python_packages

_DEBIANS_PACKAGES = Path("/usr/lib/python3/dist-packages")
_COMPILERS = {"CXX": ("g++", "clang++", "c++"), "CC": ("gcc", "clang", "cc")}

_INSTALLERS = {
    "apt-get": "sudo apt-get install",
    "dnf": "sudo dnf install",
    "pacman": "sudo pacman -S",
    "brew": "brew install",
    "pkg": "sudo pkg install",
}
# Maps a Debian package to its names for dnf, pacman, brew and pkg. "" means there is no package.
_PACKAGES = {
    "g++": ("gcc-c++", "gcc", "gcc", "gcc"),
    "libgtest-dev": ("gtest-devel", "gtest", "googletest", "googletest"),
    "python3-yaml": ("python3-pyyaml", "python-yaml", "", ""),
    "pandoc": ("pandoc", "pandoc-cli", "pandoc", "hs-pandoc"),
    "default-jdk-headless": ("java-devel", "jdk-openjdk", "openjdk", "openjdk17"),
    "kotlin": ("", "kotlin", "kotlin", "kotlin"),
    "rustc": ("rust", "rust", "rust", "rust"),
    "golang-go": ("golang", "go", "go", "go"),
    "nodejs": ("nodejs", "nodejs", "node", "node"),
}
_WITHOUT_A_PACKAGE = {
    "python3-yaml": shlex.join(
        [sys.executable, "-m", "pip", "install", f"--target={python_packages()}", "pyyaml"]
    ),
    "kotlin": "conda install -c conda-forge kotlin",
}
_installing = threading.Lock()  # Two threads may both find that a compiler is missing.
_FROM_APPLE = ("g++", "gcc", "make")


def words_of(variable: str) -> list[str]:
    """Return the value of an environment variable, split into words as a shell would."""
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise UserError(f"cannot split ${variable}: {error}") from None


@cache
def _is_apples_stub(path: str) -> bool:
    """Whether the tool is a macOS placeholder.

    macOS has /usr/bin/g++ and /usr/bin/javac even before the real compilers are installed.
    """
    if sys.platform != "darwin" or not path.startswith("/usr/bin/"):
        return False
    is_java = os.path.basename(path).startswith("java")
    command = ["/usr/libexec/java_home"] if is_java else ["/usr/bin/xcode-select", "--print-path"]
    return subprocess.run(command, capture_output=True, check=False).returncode != 0


def find_tool(name: str, package: str) -> str:
    """Return the tool's absolute path, or raise MissingToolError that suggests `package`."""
    if (found := shutil.which(name)) and not ("jdk" in package and _is_apples_stub(found)):
        return os.path.abspath(found)
    raise MissingToolError(f"{name} was not found; {_how_to_install(package)}")


def find_compiler(variable: str) -> list[str] | None:
    """Return the command in $CXX or $CC, else the first usual compiler in PATH, else None."""
    if words := words_of(variable):
        if not (path := shutil.which(words[0])):
            raise UserError(f"the compiler '{words[0]}', which ${variable} names, was not found")
        return [os.path.abspath(path), *words[1:]]
    paths = filter(None, map(shutil.which, _COMPILERS[variable]))
    return next(([path] for path in paths if not _is_apples_stub(path)), None)


def require_compiler(variable: str) -> list[str]:
    with _installing:
        if not find_compiler(variable):
            install([_COMPILERS[variable][0]])
    if compiler := find_compiler(variable):
        return compiler
    raise UserError(f"no compiler in PATH; expected one of {', '.join(_COMPILERS[variable])}")


def import_yaml() -> ModuleType:
    """Import PyYAML, and try to install it first if it is missing.

    If this Python does not have it, use the copy in python_packages() or Debian's copy. Any Python
    3 can load those.
    """
    others = (python_packages(), _DEBIANS_PACKAGES)
    if not importlib.util.find_spec("yaml"):
        if not any((folder / "yaml").exists() for folder in others):
            install(["python3-yaml"])
        sys.path += map(str, others)
    return importlib.import_module("yaml")


def require_build_tools() -> None:
    with _installing:
        present = {
            "g++": find_compiler("CXX"),
            "cmake": shutil.which("cmake"),
            "make": shutil.which("make") or shutil.which("ninja"),
        }
        install([package for package, found in present.items() if not found])


def _installer() -> str:
    """Return the system's package manager: brew on macOS, and apt-get if none is recognised."""
    if sys.platform == "darwin":
        return "brew"
    return next(filter(shutil.which, _INSTALLERS), "apt-get")


def _install_command(packages: list[str]) -> str:
    installer, commands, names = _installer(), [], []
    for package in packages:
        name = package
        if installer != "apt-get" and package in _PACKAGES:
            name = _PACKAGES[package][list(_INSTALLERS).index(installer) - 1]
        if sys.platform == "darwin" and package in _FROM_APPLE:
            commands = ["xcode-select --install"]
        # Debian's Kotlin is too old.
        elif not name or (package, installer) == ("kotlin", "apt-get"):
            commands.append(_WITHOUT_A_PACKAGE[package])
        else:
            names.append(name)
    if names:
        commands.append(" ".join([_INSTALLERS[installer], *names]))
    return " && ".join(commands)


def gcc_install_command() -> str:
    """Return the command that installs GCC itself. On macOS, `g++` is a name for Apple's clang."""
    return "brew install gcc" if sys.platform == "darwin" else _install_command(["g++"])


def _how_to_install(package: str) -> str:
    """Return advice for the end of an error message. `package` is Debian's name, or ""."""
    return f"to install it, run: {_install_command([package])}" if package else "install it"


def install(packages: list[str]) -> None:
    """Install Debian packages with apt-get. Unless we are root, ask the user first.

    If apt-get cannot be used or the user declines, raise UserError with the command to run.
    """
    if not packages:
        return
    missing = ", ".join(packages)
    if _installer() != "apt-get":
        raise UserError(f"missing {missing}; run: {_install_command(packages)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    steps = [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *packages]]
    command = " && ".join(map(shlex.join, steps))
    possible = all(map(shutil.which, [*sudo, "apt-get"]))
    if not possible or (sudo and not ask_to_confirm(f"Missing: {missing}. Run '{command}'?")):
        raise UserError(f"missing {missing}; on Debian or Ubuntu, run: {command}")
    note(f"installing {missing}")
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # `apt-get update` often fails over one stale repository, so only the install's status counts.
    results = [
        subprocess.run(step, env=environment, stdin=subprocess.DEVNULL, stdout=2, check=False)
        for step in steps
    ]
    if results[-1].returncode != 0:
        raise UserError(f"could not install {missing}; the command was: {command}")

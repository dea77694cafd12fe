"""Finding the tools that a command needs, and installing the missing ones or saying how to."""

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

from cardjudge.base.console import note, user_agrees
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
# Debian's name, and then the others' in that order. "" where they have no such package.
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
_installing = threading.Lock()  # Two threads may miss the same compiler.
_FROM_APPLE = ("g++", "gcc", "make")


def words_of(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise UserError(f"cannot split ${variable}: {error}") from None


@cache
def _is_apples_stub(path: str) -> bool:
    """A Mac has /usr/bin/g++ and /usr/bin/javac even before the real ones are installed."""
    if sys.platform != "darwin" or not path.startswith("/usr/bin/"):
        return False
    is_java = os.path.basename(path).startswith("java")
    asking = ["/usr/libexec/java_home"] if is_java else ["/usr/bin/xcode-select", "--print-path"]
    return subprocess.run(asking, capture_output=True, check=False).returncode != 0


def find_tool(name: str, package: str) -> str:
    if (found := shutil.which(name)) and not ("jdk" in package and _is_apples_stub(found)):
        return os.path.abspath(found)
    raise MissingToolError(f"{name} was not found; {_how_to_install(package)}")


def find_compiler(variable: str) -> list[str] | None:
    """The compiler that $CXX or $CC names, or else the first usual one in PATH."""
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
    """PyYAML from this Python, or else one that any Python 3 can load."""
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
    """A Mac needs Homebrew, and any other system with none that we know gets Debian's words."""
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
        elif not name or (package, installer) == ("kotlin", "apt-get"):  # Debian's is too old.
            commands.append(_WITHOUT_A_PACKAGE[package])
        else:
            names.append(name)
    if names:
        commands.append(" ".join([_INSTALLERS[installer], *names]))
    return " && ".join(commands)


def _how_to_install(package: str) -> str:
    """The end of a message. `package` is Debian's name, or "" if it is not known."""
    return f"to install it, run: {_install_command([package])}" if package else "install it"


def install(packages: list[str]) -> None:
    """With apt, as root or after asking at a terminal. Otherwise, give the command to run."""
    if not packages:
        return
    missing = ", ".join(packages)
    if _installer() != "apt-get":
        raise UserError(f"missing {missing}; run: {_install_command(packages)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    steps = [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *packages]]
    command = " && ".join(map(shlex.join, steps))
    possible = all(map(shutil.which, [*sudo, "apt-get"]))
    if not possible or (sudo and not user_agrees(f"Missing: {missing}. Run '{command}'?")):
        raise UserError(f"missing {missing}; on Debian or Ubuntu, run: {command}")
    note(f"installing {missing}")
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # A failed update is often one stale source, so the install alone decides.
    results = [
        subprocess.run(step, env=environment, stdin=subprocess.DEVNULL, stdout=2, check=False)
        for step in steps
    ]
    if results[-1].returncode != 0:
        raise UserError(f"could not install {missing}; the command was: {command}")

"""Starting a script again under Python 3.11 or later, if an older Python started it.

This file must run on Python 3.6, so it imports nothing from the package. Run as a script, it passes
its arguments to a Python that is new enough, and installs nothing.
"""

import os
import re
import shutil
import subprocess
import sys
from typing import NoReturn

_PACKAGE = "python3.11"  # Ubuntu 22.04 has no later one.
_OTHER_INSTALLERS = {
    "dnf": "sudo dnf install python3.11",
    "pkg": "sudo pkg install python311",
}
_WITHOUT_A_PACKAGE = "conda create -n cardjudge -c conda-forge python && conda activate cardjudge"


def _tell(text: str) -> None:
    sys.stderr.write(text)
    sys.stderr.flush()


def _is_new_enough(python: str) -> bool:
    """Run it to see. A version manager such as pyenv has a file for each version, active or not."""
    command = [python, "-I", "-S", "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    nothing = subprocess.DEVNULL
    try:
        return subprocess.call(command, stdin=nothing, stdout=nothing, stderr=nothing) == 0
    except OSError:
        return False


def _find() -> str:
    """Return the newest working python3.N in the first directory of PATH that has one, or ""."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        try:
            names = os.listdir(folder)
        except OSError:
            continue
        found = filter(None, (re.fullmatch(r"python3\.(\d+)", name) for name in names))
        for minor in sorted((int(name[1]) for name in found), reverse=True):
            python = os.path.join(folder, f"python3.{minor}")
            if minor >= 11 and _is_new_enough(python):
                return python
    return ""


def _install_command() -> str:
    """Return the command that installs Python on a system without apt-get."""
    if sys.platform == "darwin":
        return "brew install python"
    commands = (command for tool, command in _OTHER_INSTALLERS.items() if shutil.which(tool))
    return next(commands, _WITHOUT_A_PACKAGE)


def _confirmed(question: str) -> bool:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    _tell(f"{question} [y/N] ")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _refuse(message: str) -> NoReturn:
    _tell(f"{os.path.basename(sys.argv[0])}: {message}\n")
    sys.exit(2)


def _install() -> str:
    """Install Python with apt-get and return its path, or exit with the command to run.

    As for the other tools, ask first unless we are root.
    """
    need = "Python 3.11 or later is needed, and this is {}.{}".format(*sys.version_info)
    if sys.platform == "darwin" or not shutil.which("apt-get"):
        _refuse(f"{need}; to install it, run: {_install_command()}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    steps = [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", _PACKAGE]]
    command = " && ".join(map(" ".join, steps))
    if sudo and not (shutil.which("sudo") and _confirmed(f"{need}. Run '{command}'?")):
        _refuse(f"{need}; to install it, run: {command}")
    _tell(f"installing {_PACKAGE}\n")
    environment = dict(os.environ, DEBIAN_FRONTEND="noninteractive")
    for step in steps:
        subprocess.call(step, env=environment, stdin=subprocess.DEVNULL, stdout=2)
    return _find() or _refuse(
        f"{need}; apt-get did not install {_PACKAGE}, so get it elsewhere, as with: "
        + _WITHOUT_A_PACKAGE
    )


def restart_script() -> NoReturn:
    """Replace this process by a newer Python that runs the same script with the same arguments."""
    if not os.path.isfile(sys.argv[0]):  # As with -c or -m, whose command line cannot be repeated.
        _refuse("the cardjudge package needs Python 3.11 or later")
    try:
        python = _find() or _install()
    except KeyboardInterrupt:
        _tell("\n")
        sys.exit(130)
    os.execv(python, [python, *sys.argv])


if __name__ == "__main__":
    python = sys.executable if _is_new_enough(sys.executable) else _find()
    os.execv(python or _refuse("found no Python 3.11 or later"), [python, *sys.argv[1:]])

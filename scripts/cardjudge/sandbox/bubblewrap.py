"""bubblewrap's command line: what a sandboxed program sees, and as whom it runs."""

import os
import re
import site
import threading
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.environment import FIXED_VARIABLES
from cardjudge.base.places import ROOT, cache_folder

SCRATCH = "/scratch"
_MOST_PROCESSES = 256  # With threads.
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_SETTINGS = ("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "java*")


def powerless(file_bytes: int) -> list[str]:
    """The words that go before the program. Root is exempt from a limit on processes."""
    limits = ["prlimit", f"--nproc={_MOST_PROCESSES}", f"--fsize={file_bytes}", "--"]
    if os.geteuid() != 0:
        return limits
    user = (1 << 30) + threading.get_native_id()  # Of its own, since that limit counts by user.
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", *limits]


def _tool_homes(words: Sequence[str], hidden: Sequence[Path]) -> list[Path]:
    """A compiler or an interpreter outside /usr needs the folder that it was installed in."""
    homes = []
    words = [re.sub(r"^[A-Z]+=", "", word) for word in words]
    tools = [Path(word) for word in words if os.path.isabs(word) and os.path.isfile(word)]
    for tool in (*tools, *map(Path.resolve, tools)):
        is_visible = any(tool.is_relative_to(top) for top in (*map(Path, _SYSTEM), cache_folder()))
        if is_visible or not os.access(tool, os.X_OK):
            continue
        prefix = tool.parent.parent
        personal = (Path.home() / ".local", Path.cwd(), *hidden)
        is_install = tool.parent.name == "bin" and not any(
            p.is_relative_to(prefix) for p in personal
        )
        homes.append(prefix if is_install else tool)
    return list(dict.fromkeys(homes))


def bound_at(path: Path, place: Path) -> list[str]:
    """bwrap would make the folders on the way for root alone."""
    return ["--dir", str(place.parent), "--ro-bind", str(path.absolute()), str(place)]


def _bound(paths: Sequence[Path]) -> list[str]:
    return [word for path in paths for word in bound_at(path, path)]


def scratch_at(path: str | Path, mebibytes: float) -> list[str]:
    return ["--perms", "0777", "--size", str(int(mebibytes * (1 << 20))), "--tmpfs", str(path)]


def bwrap_arguments(
    command: Sequence[str],
    readable: Sequence[Path],
    hidden: Sequence[Path],
    mebibytes: float,
    more: Sequence[str] = (),
) -> list[str]:
    """bwrap's arguments. `hidden` stays out of sight even where it lies in something readable."""
    words = [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts", "cgroup-try")]
    if os.geteuid() == 0:
        words += ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        words += ["--unshare-user", "--disable-userns"]
    words += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    words += [
        *scratch_at(SCRATCH, mebibytes),
        *scratch_at("/tmp", mebibytes),
        *scratch_at("/dev/shm", 1),
    ]

    hidden = [path.resolve() for path in (*hidden, ROOT, cache_folder()) if path.exists()]
    own = [path.absolute() for path in readable if path.is_relative_to(cache_folder())]
    tools = _tool_homes(command, hidden)
    shared = [*tools, *(path.absolute() for path in readable if path not in own)]
    shared += [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    for system in map(Path, _SYSTEM):
        if system.is_symlink():
            words += ["--symlink", os.readlink(system), str(system)]
        elif system.exists():
            shared.insert(0, system)
    words += _bound(shared)
    masks = {
        seen / path.relative_to(seen.resolve())
        for seen in shared
        for path in hidden
        if path.is_relative_to(seen.resolve())
    }
    masks = {mask for mask in masks if masks.isdisjoint(mask.parents)}
    for mask in masks:
        words += ["--tmpfs", str(mask)] if mask.is_dir() else ["--ro-bind", os.devnull, str(mask)]
    words += [*_bound(own), *more]
    for folder in ("/", "/dev", *map(str, filter(Path.is_dir, masks))):
        words += ["--remount-ro", folder]

    path = ":".join([*(f"{home}/bin" for home in tools), "/usr/local/bin", "/usr/bin", "/bin"])
    words += ["--chdir", SCRATCH, "--clearenv"]
    places = {"PATH": path, "HOME": SCRATCH, "PYTHONUSERBASE": site.getuserbase()}
    for name, value in (places | FIXED_VARIABLES).items():
        words += ["--setenv", name, value]
    return words

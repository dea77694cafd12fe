"""Building bubblewrap's command line: which files a program sees, and which user runs it."""

import os
import re
import site
import threading
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.environment import FIXED_VARIABLES
from cardjudge.base.places import ROOT, cache_folder

SCRATCH = "/scratch"
_MAX_PROCESSES = 256  # Threads count too.
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_SETTINGS = ("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "java*")


def unprivileged_prefix(file_bytes: int) -> list[str]:
    """Return a command prefix that limits the number of processes and the size of files.

    Root is exempt from the process limit, so under root the prefix also switches to another user.
    """
    limits = ["prlimit", f"--nproc={_MAX_PROCESSES}", f"--fsize={file_bytes}", "--"]
    if os.geteuid() != 0:
        return limits
    # The process limit is per user, so each thread uses a different user ID.
    user = (1 << 30) + threading.get_native_id()
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", *limits]


def _tool_installations(words: Sequence[str], hidden: Sequence[Path]) -> list[Path]:
    """Return the paths to mount for the compilers and interpreters in `words` outside /usr.

    For /opt/jdk/bin/java this is /opt/jdk. It is only the tool's file if the tool is not in a bin/
    directory, or if the installation contains ~/.local, the working directory or a hidden path.
    """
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


def bind_arguments(path: Path, place: Path) -> list[str]:
    """Return bwrap's arguments to mount `path` read-only at `place`.

    Without --dir, bwrap would create the parent directories so that only root could enter them.
    """
    return ["--dir", str(place.parent), "--ro-bind", str(path.absolute()), str(place)]


def _bind_at_same_paths(paths: Sequence[Path]) -> list[str]:
    return [word for path in paths for word in bind_arguments(path, path)]


def tmpfs_arguments(path: str | Path, mebibytes: float) -> list[str]:
    return ["--perms", "0777", "--size", str(int(mebibytes * (1 << 20))), "--tmpfs", str(path)]


def bwrap_arguments(
    command: Sequence[str],
    readable: Sequence[Path],
    hidden: Sequence[Path],
    mebibytes: float,
    more: Sequence[str] = (),
) -> list[str]:
    """Return bwrap's arguments for a sandbox that can run `command` and read `readable`.

    The paths in `hidden` are masked even inside a readable directory. `mebibytes` is the size of
    /scratch and of /tmp, and `more` has arguments for further mounts.
    """
    words = [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts", "cgroup-try")]
    if os.geteuid() == 0:
        words += ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        words += ["--unshare-user", "--disable-userns"]
    words += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    words += [
        *tmpfs_arguments(SCRATCH, mebibytes),
        *tmpfs_arguments("/tmp", mebibytes),
        *tmpfs_arguments("/dev/shm", 1),
    ]

    hidden = [path.resolve() for path in (*hidden, ROOT, cache_folder()) if path.exists()]
    in_cache = [path.absolute() for path in readable if path.is_relative_to(cache_folder())]
    tools = _tool_installations(command, hidden)
    shared = [*tools, *(path.absolute() for path in readable if path not in in_cache)]
    shared += [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    for system in map(Path, _SYSTEM):
        if system.is_symlink():
            words += ["--symlink", os.readlink(system), str(system)]
        elif system.exists():
            shared.insert(0, system)
    words += _bind_at_same_paths(shared)
    masks = {
        seen / path.relative_to(seen.resolve())
        for seen in shared
        for path in hidden
        if path.is_relative_to(seen.resolve())
    }
    masks = {mask for mask in masks if masks.isdisjoint(mask.parents)}
    for mask in masks:
        words += ["--tmpfs", str(mask)] if mask.is_dir() else ["--ro-bind", os.devnull, str(mask)]
    words += [*_bind_at_same_paths(in_cache), *more]
    for folder in ("/", "/dev", *map(str, filter(Path.is_dir, masks))):
        words += ["--remount-ro", folder]

    path = ":".join([*(f"{home}/bin" for home in tools), "/usr/local/bin", "/usr/bin", "/bin"])
    words += ["--chdir", SCRATCH, "--clearenv"]
    places = {"PATH": path, "HOME": SCRATCH, "PYTHONUSERBASE": site.getuserbase()}
    for name, value in (places | FIXED_VARIABLES).items():
        words += ["--setenv", name, value]
    return words

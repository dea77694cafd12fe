"""Finding out why bubblewrap cannot start on this system, and how the user can fix that."""

import re
import subprocess
from pathlib import Path

_OLDEST_VERSION = (0, 8)  # 0.8 added --disable-userns, and 0.7 added --size.
SETTINGS = Path("/proc/sys")
CONTAINER_SIGNS = (Path("/.dockerenv"), Path("/run/.containerenv"))
# Ubuntu 24.04 has this profile in a package, but does not load it.
_LOAD_APPARMOR_PROFILE = (
    "sudo apt-get update",
    "sudo apt-get install apparmor-profiles",
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/",
    "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict",
)


def _setting(name: str) -> str:
    path = SETTINGS / name.replace(".", "/")
    return path.read_text().strip() if path.is_file() else ""


def advice_for(bwrap: str) -> str:
    """Return advice on how to make bubblewrap work, or "" if none of the usual causes applies."""
    printed = subprocess.run([bwrap, "--version"], capture_output=True, check=False).stdout
    version = tuple(map(int, re.findall(rb"\d+", printed)))
    if version and version < _OLDEST_VERSION:
        found = ".".join(map(str, version))
        return f"it is version {found}, so install 0.8 or later, as Debian 12 and Ubuntu 24.04 have"
    if any(sign.exists() for sign in CONTAINER_SIGNS):
        options = (
            f"--security-opt {kind}=unconfined" for kind in ("seccomp", "apparmor", "systempaths")
        )
        return (
            "this container may forbid namespaces, so start it with --privileged, or as a user "
            f"who is not root and with {' '.join(options)}"
        )
    if _setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
        return (
            "AppArmor restricts user namespaces, so load its profile for bubblewrap with: "
            + " && ".join(_LOAD_APPARMOR_PROFILE)
        )
    for name, wanted in (
        ("kernel.unprivileged_userns_clone", 1),
        ("user.max_user_namespaces", 1000),
    ):
        if _setting(name) == "0":
            return f"user namespaces are turned off, so run: sudo sysctl -w {name}={wanted}"
    return ""

"""The package behind the commands in scripts/."""

import sys

if sys.platform == "win32":
    print("On Windows, run the cardjudge scripts in WSL (wsl --install).", file=sys.stderr)
    sys.exit(2)
if sys.version_info < (3, 11):  # noqa: UP036 (an older Python gets no further than this)
    from cardjudge.newer_python import restart_script

    restart_script()

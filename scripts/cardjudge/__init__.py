"""The package behind the commands in scripts/."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this is the message for older versions)
    cure = " To install one, run: brew install python" if sys.platform == "darwin" else ""
    print("The cardjudge scripts need Python 3.11 or later." + cure, file=sys.stderr)
    sys.exit(2)
if sys.platform == "win32":
    print("On Windows, run the cardjudge scripts in WSL (wsl --install).", file=sys.stderr)
    sys.exit(2)

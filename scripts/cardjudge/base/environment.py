"""The environment variables that programs and compilers get."""

import os
import re
import sys

# The user's locale would change how a program prints 1.5, and would translate the compiler messages
# that we match. macOS has no C.UTF-8.
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# The user's variables that would change a verdict. Besides the language settings, these override
# the JVM's options, make Node.js print numbers in colour, and hide a missing flush in Python.
_REMOVED_VARIABLES = re.compile(
    "LANG|LANGUAGE|LC_.*|PYTHONIOENCODING|PYTHONUTF8"
    "|_JAVA_OPTIONS|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|FORCE_COLOR|PYTHONUNBUFFERED"
)
# Many solution templates read a local file instead of standard input unless ONLINE_JUDGE is set.
FIXED_VARIABLES = {"LANG": _LOCALE, "LC_ALL": _LOCALE, "ONLINE_JUDGE": "1"}


def program_environment() -> dict[str, str]:
    """Return the user's environment without _REMOVED_VARIABLES, and with FIXED_VARIABLES."""
    kept = {name: os.environ[name] for name in os.environ if not _REMOVED_VARIABLES.fullmatch(name)}
    return kept | FIXED_VARIABLES

"""The environment variables that programs and compilers get."""

import os
import re
import sys

# The person's language settings would change how a program prints 1.5, and translate the compiler
# messages that we match. macOS has no C.UTF-8.
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# These change what a program prints. The last two override the JVM's options, and colour numbers.
_PERSONAL = re.compile("LANG|LANGUAGE|LC_.*|PYTHONIOENCODING|PYTHONUTF8|_JAVA_OPTIONS|FORCE_COLOR")
# Templates look for ONLINE_JUDGE, and read their author's own files without it.
FIXED_VARIABLES = {"LANG": _LOCALE, "LC_ALL": _LOCALE, "ONLINE_JUDGE": "1"}


def program_environment() -> dict[str, str]:
    """The person's environment, with the fixed variables in place of the language settings."""
    kept = {name: os.environ[name] for name in os.environ if not _PERSONAL.fullmatch(name)}
    return kept | FIXED_VARIABLES

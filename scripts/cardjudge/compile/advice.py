"""Advice for a source that does not compile, where the cause may lie outside the source."""

import re

from cardjudge.base.console import shown
from cardjudge.compile.staging import Staged

# How GCC, clang and rustc name a file that they cannot open.
_UNOPENED = re.compile(
    r"error: (?:couldn't read )?[`']?(.+?)[`']?(?:: No such file or directory| file not found)"
)


def withheld_file_advice(first_error: str, staged: Staged) -> str:
    """If the compiler missed a file that exists outside the sandbox, say how to pass the file."""
    if not (found := _UNOPENED.search(first_error)):
        return ""
    for path in sorted(staged.withheld | staged.originals):
        if found[1] == str(path):  # An absolute path leads to the original, and not to its copy.
            return f"the sandbox withheld {shown(path)}; to pass it, include it by a relative path"
        if path in staged.withheld and path.name == found[1].rpartition("/")[2]:
            return (
                f"the sandbox withheld {shown(path)}, as it does every file but a header or a "
                f"module; to pass it, copy it to {path.stem}.inc and include that"
            )
    return ""

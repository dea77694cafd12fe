"""Telling when a source's encoding is why it does not compile."""

import codecs
from collections.abc import Iterable
from importlib.util import decode_source
from pathlib import Path

from cardjudge.compile.jvm import code_in, with_readable_comments


def _can_be_read(content: bytes, family: str) -> bool:
    """Only the part that the language's compiler minds has to be UTF-8."""
    try:
        if family == "python":
            decode_source(content)  # It heeds a "coding:" line.
        elif family == "java":
            with_readable_comments(content).decode()
        elif family in ("go", "rust"):
            content.decode()
        elif family != "own":
            code_in(content.decode(errors="surrogateescape")).encode()
    except (UnicodeError, SyntaxError, LookupError):
        return False
    return True


def encoding_fault(files: Iterable[Path], family: str) -> str:
    """Empty if no file has one."""
    for path in filter(Path.is_file, files):
        content = path.read_bytes()
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return f"{path} is saved in the encoding UTF-16; save it as UTF-8"
        if not _can_be_read(content, family):
            return f"{path} is saved in an encoding that is not UTF-8; save it as UTF-8"
    return ""

"""Finding the preprocessor's directives in C and C++ source.

A compiler cannot do this for us, since it would also expand macros and drop comments and the
branches that other machines take.
"""

import re
from typing import NamedTuple

_COMMENT = r"//(?:\\\n|[^\n])*|/\*(?s:.*?)(?:\*/|\Z)"
# Comments and literals are matched as single tokens, because they can contain a #, a quote or a
# newline that must not be interpreted.
_TOKEN = re.compile(
    rf"""(?P<blank>{_COMMENT}|\\\n|[^\S\n]+)
    |(?:u8|[uUL])?R"(?P<delimiter>[^\s()\\]{{0,16}})\((?s:.*?)\)(?P=delimiter)"
    |"(?:\\(?s:.)|[^"\\\n])*"
    |'(?:\\(?s:.)|[^'\\\n])*'
    |\d(?:'?\w|\.)*  # A number, with its digit separators.
    |\w+
    |(?s:.)""",
    re.VERBOSE,
)
_HEADER_NAME = re.compile(r'<[^>\n]*>|"[^"\n]*"')


class Piece(NamedTuple):
    """One line as the preprocessor sees it, which may be several lines of the file."""

    text: str
    line: int
    directive: str  # Such as "include"; empty for other lines.
    words: list[str]  # The tokens, after the directive's name if there is one.
    comments: str


def split_source(source: str) -> list[Piece]:
    """Precondition: `source` has LF line endings, and ends with one."""
    pieces = []
    start, position, line = 0, 0, 1
    words: list[str] = []
    comments: list[str] = []
    while position < len(source):
        header = _HEADER_NAME.match(source, position) if words == ["#", "include"] else None
        token = header or _TOKEN.match(source, position)
        assert token, "the last alternative matches any character"
        position = token.end()
        if token.lastgroup == "blank":
            if token[0].startswith("/"):
                comments.append(token[0])
        elif token[0] != "\n":
            words.append(token[0])
        if token[0] == "\n" or position == len(source):
            directive = ""
            if words[:1] == ["#"] and len(words) > 1:
                directive, words = words[1], words[2:]
            text = source[start:position]
            pieces.append(Piece(text, line, directive, words, " ".join(comments)))
            start, line, words, comments = position, line + text.count("\n"), [], []
    return pieces


def is_pragma_once(piece: Piece) -> bool:
    return piece.directive == "pragma" and piece.words == ["once"]


def guard_macro(pieces: list[Piece]) -> str | None:
    """Return the macro of the file's include guard, or None if the file has no guard.

    X is a guard if the whole file is inside `#ifndef X`, and defines X unconditionally there.
    """
    code = [
        piece for piece in pieces if (piece.directive or piece.words) and not is_pragma_once(piece)
    ]
    if not code:
        return None
    opening = f"{code[0].directive} {' '.join(code[0].words)}"
    tested = re.fullmatch(r"(?:ifndef|if ! defined(?: \()?) (\w+)(?: \))?", opening)
    if not tested:
        return None
    depth, defined = 0, False
    for piece in code[:-1]:
        depth += piece.directive.startswith("if") - (piece.directive == "endif")
        if depth == 0 or (depth == 1 and piece.directive.startswith("el")):
            return None
        defined |= depth == 1 and piece.directive == "define" and piece.words[:1] == [tested[1]]
    return tested[1] if defined else None

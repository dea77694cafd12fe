"""Inlines a C or C++ file's local headers, preserving its meaning whatever macros are defined."""

import hashlib
import itertools
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import printable, shown
from cardjudge.base.errors import CompileError, UserError
from cardjudge.bundle.directives import Piece, guard_macro, is_pragma_once, split_source
from cardjudge.compile.compiler import run_compiler
from cardjudge.compile.native import standard_command

MARK = "// Bundled by cardjudge"

# The #if branches that enclose a line, outermost first. Each branch has a unique number.
Branches = tuple[int, ...]


def read_source(path: Path) -> str:
    """Return the file's text with LF line endings. Invalid UTF-8 is kept as surrogate escapes."""
    raw = path.read_bytes()
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UserError(f"{shown(path)}: the encoding is UTF-16; save it as UTF-8")
    text = re.sub(r"\r\n?", "\n", raw.decode("utf-8-sig", errors="surrogateescape"))
    text = text if text.endswith("\n") else text + "\n"
    # A backslash on the last line would join it to the next line of the bundle.
    return text + "\n" if text.endswith("\\\n") else text


class _Bundler:
    """Replaces each #include of a local header with the header's text.

    A header is "once-only" if it has an include guard or #pragma once. Such a header is skipped if
    an earlier copy is certain to be compiled. If the earlier copy is in a different #if branch, the
    header is inlined again, and an include guard lets the preprocessor decide.
    """

    def __init__(self, include_folders: Sequence[Path]) -> None:
        self.include_folders = include_folders
        self.output: list[str] = []
        # Headers that are not inlined, and the file:line of the first #include of each.
        self.kept_includes: dict[str, str] = {}
        self.standard_headers: set[str] = set()  # Standard headers included outside any #if.
        self.copies: dict[Path, list[Branches]] = {}
        self.guards: dict[Path, str] = {}
        self.defined_in: dict[str, set[Path]] = {}
        self.open_files: list[tuple[Path, bool]] = []  # (path, is once-only) for the include stack.
        self.branch_numbers = itertools.count()

    def find(self, header: str, including: Path) -> Path | None:
        folders = list(self.include_folders)
        if header.startswith('"'):
            folders.insert(0, including.parent)
        candidates = (folder / header[1:-1] for folder in folders)
        return next((path for path in candidates if path.is_file()), None)

    def add_file(self, path: Path, branches: Branches) -> None:
        real = path.resolve()
        if any(branches[: len(copy)] == copy for copy in self.copies.get(real, [])):
            return
        pieces = split_source(read_source(path))
        guard = guard_macro(pieces)
        has_pragma = any(map(is_pragma_once, pieces))
        once_only = has_pragma or guard is not None
        if self.is_recursive_include(real, once_only):
            return
        if guard and not has_pragma:
            self.guards[real] = guard
        first_and_certain = not branches and real not in self.copies
        if once_only:
            self.copies.setdefault(real, []).append(branches)
        added_guard = None
        if has_pragma and not first_and_certain:
            added_guard = f"BUNDLED_HEADER_{list(self.copies).index(real)}_{_content_hash(pieces)}"
            self.output.append(f"#ifndef {added_guard}\n#define {added_guard}\n")

        if self.open_files:
            self.output.append(f"// ---- {printable(path.name)} ----\n")
        self.open_files.append((real, once_only))
        # An include guard does not count as a branch, unless another file may define its macro.
        transparent = guard is not None and self.defined_in.get(guard, set()) <= {real}
        self.add_pieces(path, pieces, branches, first_if_is_guard=transparent)
        self.open_files.pop()
        if added_guard:
            self.output.append(f"#endif  // {added_guard}\n")

    def is_recursive_include(self, real: Path, once_only: bool) -> bool:
        """Return whether this is a once-only file that includes itself, directly or indirectly.

        Raises UserError for an include cycle that has no once-only file to end it.
        """
        paths = [path for path, _ in self.open_files]
        if real not in paths:
            return False
        cycle = self.open_files[len(paths) - 1 - paths[::-1].index(real) :]
        if not any(ends_cycle for _, ends_cycle in cycle):
            names = " -> ".join(shown(path) for path, _ in [*cycle, cycle[0]])
            raise UserError(f"an include cycle without a guard or #pragma once: {names}")
        return once_only

    def add_pieces(
        self, path: Path, pieces: list[Piece], branches: Branches, *, first_if_is_guard: bool
    ) -> None:
        nesting, name, real = [branches], shown(path), path.resolve()
        for piece in pieces:
            place = f"{name}:{piece.line}"
            if piece.directive == "endif" or piece.directive.startswith(("else", "elif")):
                if len(nesting) == 1:
                    raise UserError(f"{place}: #{piece.directive} without #if")
                nesting.pop()
            if piece.directive.startswith(("if", "else", "elif")):
                branch = () if first_if_is_guard else (next(self.branch_numbers),)
                nesting.append(nesting[-1] + branch)
                first_if_is_guard = False
                self.output.append(self.resolve_has_include(piece.text, path))
            elif piece.directive == "include":
                self.add_include(piece, path, place, nesting[-1])
            elif is_pragma_once(piece):
                self.output.append(piece.comments and piece.comments + "\n")
            else:
                self.track_macro(piece, real)
                self.output.append(piece.text)
        if len(nesting) > 1:
            raise UserError(f"{name}: an #if has no #endif")

    def add_include(self, piece: Piece, path: Path, place: str, branches: Branches) -> None:
        header = piece.words[0] if piece.words else ""
        if not header.startswith(('"', "<")):
            raise UserError(f"{place}: cannot follow an #include of a macro; expected a file name")
        if found := self.find(header, path):
            self.output.append(piece.comments and piece.comments + "\n")
            self.add_file(found, branches)
        else:
            self.kept_includes.setdefault(header[1:-1], place)
            if header not in self.standard_headers or piece.comments:
                self.output.append(piece.text)
            # A standard C++ header is needed only once, except <cassert>, which checks NDEBUG each
            # time it is included.
            if not branches and re.fullmatch(r"<(?!cassert)\w+>", header):
                self.standard_headers.add(header)

    def track_macro(self, piece: Piece, real: Path) -> None:
        if piece.directive == "define" and piece.words:
            self.defined_in.setdefault(piece.words[0], set()).add(real)
        if piece.directive == "undef":
            for header, guard in self.guards.items():
                if [guard] == piece.words:
                    self.copies[header] = []

    def resolve_has_include(self, condition: str, path: Path) -> str:
        """Replace __has_include(HEADER) with 1 for local headers.

        Once a header is inlined, there is no file for __has_include to find.
        """
        return re.sub(
            r'__has_include\s*\(\s*(<[^>]*>|"[^"]*")\s*\)',
            lambda test: "1" if self.find(test[1], path) else test[0],
            condition,
        )


def _content_hash(pieces: list[Piece]) -> str:
    """Return a short hash, which keeps the added guards distinct if a bundle is bundled again."""
    text = "".join(piece.text for piece in pieces).encode(errors="surrogateescape")
    return hashlib.sha256(text).hexdigest()[:6].upper()


def _prerequisites(make_rules: str) -> list[str]:
    """Split the make rules that a compiler prints for -M into file names."""
    words = re.findall(r"(?:\\[ #]|[^ \n])+", make_rules.replace("\\\n", " "))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def _require_kept_headers(bundled: bytes, suffix: str, kept: dict[str, str]) -> None:
    """Raise UserError if a header that was not inlined is needed and cannot be found.

    This runs the compiler, because only it knows the system headers and which branches are taken.
    """
    compiler = standard_command(is_c=suffix == ".c")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "bundle.c" if suffix == ".c" else "bundle.cpp")
        source.write_bytes(bundled)
        try:
            rules = run_compiler([*compiler, "-M", "-MG", source.name], source.parent, bare=True)
        except CompileError as error:
            raise UserError(f"the bundle does not preprocess: {error.first_error()}") from None
    # The compiler lists a found header by its full path, and a missing header as it was written.
    unfound = set(map(os.path.normpath, _prerequisites(os.fsdecode(rules.output))))
    for name, place in kept.items():
        if os.path.normpath(name) in unfound:
            raise UserError(f"{place}: cannot find the header {name}; give its folder with -I")


def _first_line(path: Path) -> str:
    return f"{MARK} from {printable(f'{path.resolve().parent.name}/{path.name}')}.\n"


def _folders_to_inline(path: Path, include_folders: Sequence[Path]) -> list[Path]:
    """Return the -I directories, plus those in CPATH and similar variables, except /usr/include.

    An online judge does not have the user's environment, so headers found there are inlined too.
    """
    variables = ("CPATH", "C_INCLUDE_PATH" if path.suffix == ".c" else "CPLUS_INCLUDE_PATH")
    searched = [os.environ[name] for name in variables if os.environ.get(name)]
    folders = [Path(name) for names in searched for name in names.split(":")]
    own = [folder for folder in folders if not folder.resolve().is_relative_to("/usr/include")]
    return [*include_folders, *own]


def bundle(path: Path, include_folders: Sequence[Path] = ()) -> bytes:
    bundler = _Bundler(_folders_to_inline(path, include_folders))
    bundler.add_file(path, ())
    text = _first_line(path) + "".join(bundler.output)
    bundled = text.encode(errors="surrogateescape")
    if bundler.kept_includes:
        _require_kept_headers(bundled, path.suffix, bundler.kept_includes)
    return bundled

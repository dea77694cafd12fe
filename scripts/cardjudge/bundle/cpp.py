"""Inlining a C or C++ file's own headers, so that it means the same under any set of macros."""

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

# The #if branches around a place, outermost first. Each branch has its own number.
Branches = tuple[int, ...]


def read_source(path: Path) -> str:
    """Bytes that are not UTF-8 are kept as they are."""
    raw = path.read_bytes()
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UserError(f"{shown(path)}: the encoding is UTF-16; save it as UTF-8")
    text = re.sub(r"\r\n?", "\n", raw.decode("utf-8-sig", errors="surrogateescape"))
    text = text if text.endswith("\n") else text + "\n"
    # A last line that ends in a backslash must not swallow what is put after it.
    return text + "\n" if text.endswith("\\\n") else text


class _Bundler:
    """A once-only header is left out where an earlier copy is sure to have been compiled.

    Elsewhere it is put in again, and a guard lets the preprocessor decide.
    """

    def __init__(self, include_folders: Sequence[Path]) -> None:
        self.include_folders = include_folders
        self.output: list[str] = []
        self.kept_includes: dict[str, str] = {}  # A header's name, and where it was first seen.
        self.standard_headers: set[str] = set()  # Those that are sure to have been included.
        self.copies: dict[Path, list[Branches]] = {}
        self.guards: dict[Path, str] = {}
        self.defined_in: dict[str, set[Path]] = {}
        self.open_files: list[tuple[Path, bool]] = []  # With whether each is once-only.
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
        if self.is_open(real, once_only):
            return
        if guard and not has_pragma:
            self.guards[real] = guard
        first_and_certain = not branches and real not in self.copies
        if once_only:
            self.copies.setdefault(real, []).append(branches)
        added_guard = None
        if has_pragma and not first_and_certain:
            added_guard = f"BUNDLED_HEADER_{list(self.copies).index(real)}_{_tag(pieces)}"
            self.output.append(f"#ifndef {added_guard}\n#define {added_guard}\n")

        if self.open_files:
            self.output.append(f"// ---- {printable(path.name)} ----\n")
        self.open_files.append((real, once_only))
        # A guard is no branch, unless another file may have defined its macro.
        transparent = guard is not None and self.defined_in.get(guard, set()) <= {real}
        self.add_pieces(path, pieces, branches, first_if_is_guard=transparent)
        self.open_files.pop()
        if added_guard:
            self.output.append(f"#endif  // {added_guard}\n")

    def is_open(self, real: Path, once_only: bool) -> bool:
        """Whether a once-only file is including itself. A cycle that nothing ends is an error."""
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
                self.output.append(self.with_own_headers_present(piece.text, path))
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
            # A standard C++ header needs no second copy, but <cassert> obeys NDEBUG anew each time.
            if not branches and re.fullmatch(r"<(?!cassert)\w+>", header):
                self.standard_headers.add(header)

    def track_macro(self, piece: Piece, real: Path) -> None:
        if piece.directive == "define" and piece.words:
            self.defined_in.setdefault(piece.words[0], set()).add(real)
        if piece.directive == "undef":
            for header, guard in self.guards.items():
                if [guard] == piece.words:
                    self.copies[header] = []

    def with_own_headers_present(self, condition: str, path: Path) -> str:
        """An inlined header is no longer a file that __has_include could find."""
        return re.sub(
            r'__has_include\s*\(\s*(<[^>]*>|"[^"]*")\s*\)',
            lambda test: "1" if self.find(test[1], path) else test[0],
            condition,
        )


def _tag(pieces: list[Piece]) -> str:
    """Keeps the guards apart when a bundle is bundled again."""
    text = "".join(piece.text for piece in pieces).encode(errors="surrogateescape")
    return hashlib.sha256(text).hexdigest()[:6].upper()


def _prerequisites(make_rules: str) -> list[str]:
    """The files in what a compiler prints for -M."""
    words = re.findall(r"(?:\\[ #]|[^ \n])+", make_rules.replace("\\\n", " "))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def _require_kept_headers(bundled: bytes, suffix: str, kept: dict[str, str]) -> None:
    """Ask the compiler, which alone knows the system's headers and which branches are taken."""
    compiler = standard_command(is_c=suffix == ".c")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "bundle.c" if suffix == ".c" else "bundle.cpp")
        source.write_bytes(bundled)
        try:
            rules = run_compiler([*compiler, "-M", "-MG", source.name], source.parent, bare=True)
        except CompileError as error:
            raise UserError(f"the bundle does not preprocess: {error.first_error()}") from None
    # A header that was found is listed by its full path, and any other as it was written.
    unfound = set(map(os.path.normpath, _prerequisites(os.fsdecode(rules.output))))
    for name, place in kept.items():
        if os.path.normpath(name) in unfound:
            raise UserError(f"{place}: cannot find the header {name}; give its folder with -I")


def _first_line(path: Path) -> str:
    return f"{MARK} from {printable(f'{path.resolve().parent.name}/{path.name}')}.\n"


def _own_folders(path: Path, include_folders: Sequence[Path]) -> list[Path]:
    """A judge has none of the person's environment, so headers that come through it go in too."""
    variables = ("CPATH", "C_INCLUDE_PATH" if path.suffix == ".c" else "CPLUS_INCLUDE_PATH")
    searched = [os.environ[name] for name in variables if os.environ.get(name)]
    folders = [Path(name) for names in searched for name in names.split(":")]
    own = [folder for folder in folders if not folder.resolve().is_relative_to("/usr/include")]
    return [*include_folders, *own]


def bundle(path: Path, include_folders: Sequence[Path] = ()) -> bytes:
    bundler = _Bundler(_own_folders(path, include_folders))
    bundler.add_file(path, ())
    text = _first_line(path) + "".join(bundler.output)
    bundled = text.encode(errors="surrogateescape")
    if bundler.kept_includes:
        _require_kept_headers(bundled, path.suffix, bundler.kept_includes)
    return bundled

"""Sorts the files that were handed in but not run: which of them may hold the student's code?

No list of languages is ever complete, so the lists here say what is not code. Any other file may
be code. A gap in the lists then costs the teacher a look, and never costs a student the marks.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.compile.languages import language_of
from cardjudge.mark.entries import Entry, OnDisk, small_text_of
from cardjudge.mark.handin import HandIn
from cardjudge.mark.tree import Tree

# Students paste code into such files, so the extension says nothing and the name is looked up.
_TEXT = (".txt", ".text", ".md", ".rtf")
# Each word is an extension, or else a whole name without an extension, in lower case.
_DATA = ".in .out .ans .dat .csv .tsv .json .log .xls .xlsx .db input output"
_REPORTS = ".pdf .doc .docx .odt .pages .ppt .pptx .tex readme license licence"
_MEDIA = ".png .jpg .jpeg .gif .bmp .svg .webp .heic .ico .mp3 .mp4 .mov .wav"
_SETTINGS = (
    ".xml .toml .yaml .yml .ini .cfg .lock .tag .properties .plist .iml .gradle .cmake .mk .sln "
    ".slnx .vcxproj .filters .user .pyproj .cbp .depend .layout .dev .win .pbxproj .xcuserstate "
    ".xcworkspacedata .code-workspace .mf .ctxt .bluej makefile gnumakefile pipfile "
    "cmakelists cmakecache requirements"
)
_BUILT = ".class .dll .so .dylib .a .lib .tlog .lastbuildstate .recipe"
_NOT_CODE = {*_REPORTS.split(), *_MEDIA.split(), *_SETTINGS.split(), *_BUILT.split()}
# How a compiled program starts on Linux and on macOS, where its name has no extension.
_PROGRAM_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class Untried(NamedTuple):
    code: list[str]  # Such as a notebook, C#, notes.txt, or a source in a hidden folder.
    data: list[str]  # Such as input.txt.
    others: list[str]  # Such as a report, or an editor's settings.

    @property
    def names(self) -> list[str]:
        return [*self.code, *self.data, *self.others]


def _is_compiled(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) in _PROGRAM_STARTS


def _has_letters(file: Path) -> bool:
    with file.open("rb") as stream:
        return bool(re.search(rb"[A-Za-z]", stream.read(1 << 20)))


def _hidden_code(hand_in: HandIn) -> dict[str, Entry]:
    """Editors keep many files in hidden places, so only sources and notebooks count there."""
    return {
        name: entry
        for name, entry in hand_in.skipped_files()
        if language_of(Path(name)) or name.lower().endswith(".ipynb")
    }


def _without_copies(code: Mapping[str, Entry], tree: Tree) -> list[str]:
    """A copy of a source that was tried, such as an editor's backup, holds no other code."""
    tried = {small_text_of(OnDisk(tree.code[name])) for name in tree.sources} - {""}
    return [name for name, entry in code.items() if small_text_of(entry) not in tried]


def untried_in(
    hand_in: HandIn, tree: Tree, unused: Sequence[str], judged: Sequence[str]
) -> Untried:
    """`unused` is the code that no program used. The judge replaces the files named `judged`."""
    untried = Untried([*hand_in.refusals, *unused], [], [])
    code: dict[str, Entry] = {}
    for name in [*tree.data, *tree.left_out] if tree.sources else hand_in.files:
        path, file = Path(name.lower()), hand_in.files[name]
        is_text = path.suffix in _TEXT
        kind = path.stem if is_text else path.suffix or path.name
        if path.name.startswith(".") or not file.stat().st_size:
            continue
        if any(language_of(Path(f"a{each}")) for each in path.suffixes[:-1]):  # As in a.py.pdf.
            code[name] = OnDisk(file)
        elif kind in _NOT_CODE or Path(name).name in judged or _is_compiled(file):
            untried.others.append(name)
        elif kind in _DATA.split() or (is_text and not _has_letters(file)):
            untried.data.append(name)
        else:
            code[name] = OnDisk(file)
    untried.code.extend(_without_copies(code | _hidden_code(hand_in), tree))
    untried.others.extend([] if tree.sources else hand_in.compiled)
    return untried

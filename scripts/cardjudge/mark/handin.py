"""Collects the files that one student handed in, leaving out build output and environments."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cardjudge.base.archives import Allowance, ArchiveError, open_zip
from cardjudge.base.errors import UserError
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.mark.entries import Entry, children_of, is_zip_file, top_of

MOST_MEBIBYTES = 512
MOST_FILES = 20_000
MOST_NESTING = 4
_DEEPEST_FOLDER = 40
_TOOLS_FOLDERS = ("__pycache__", "CMakeFiles", "site-packages")
_ACTIVATION_SCRIPT = "activate_this.py"  # virtualenv puts it in every environment's bin/.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "conda-meta"}
_COMPILED = (".o", ".obj", ".exe", ".pdb", ".ilk", ".idb", ".gch", ".pch", ".ipch", ".pyc")


def _is_build_folder(name: str, inside: set[str], beside: set[str]) -> bool:
    if name in _TOOLS_FOLDERS or name.startswith("cmake-build-"):
        return True
    if "CACHEDIR.TAG" in inside:
        return "pyvenv.cfg" not in inside  # uv and virtualenv tag an environment as a cache.
    if name == "target":
        return not beside.isdisjoint(("Cargo.toml", "pom.xml"))
    return "CMakeCache.txt" in inside and "CMakeLists.txt" not in inside


def _is_made_by_a_tool(entry: Entry, beside: set[str]) -> bool:
    """Whether this is a directory of build output, or a part of a Python environment.

    The rest of an environment's directory is not, since the student may keep sources there.
    """
    if beside & _ENVIRONMENT_MARKS and entry.name.lower() in _ENVIRONMENT_PARTS:
        return True
    if not entry.is_folder:
        return False
    inside = {each.name for each in entry.children()}
    return "conda-meta" in inside or _is_build_folder(entry.name, inside, beside)


def _files_in_skipped(folder: Entry, name: str, beside: set[str]) -> Iterator[tuple[str, Entry]]:
    """The files that a student may have saved in a folder whose programs are not tried.

    In a tool's folder, these are the files at its top. Libraries and generated sources lie deeper.
    """
    if folder.name in (*_TOOLS_FOLDERS, "node_modules") or name.count("/") > _DEEPEST_FOLDER:
        return
    entries, only_top = children_of(folder), _is_made_by_a_tool(folder, beside)
    inside = {entry.name for entry in entries}
    for entry in entries:
        if not entry.is_folder and entry.name != _ACTIVATION_SCRIPT:
            yield f"{name}/{entry.name}", entry
        elif entry.is_folder and not only_top:
            yield from _files_in_skipped(entry, f"{name}/{entry.name}", inside)


class HandIn:
    """A student's files by path. A zip is opened like a directory, as in work.zip/main.py."""

    def __init__(self, entries: Mapping[str, Entry], scratch: Path, stack: ExitStack) -> None:
        self.files: dict[str, Path] = {}
        # What is not in `files`: compiled files, links that lead elsewhere, and unopened zips.
        self.compiled: list[str] = []
        self.links: list[str] = []
        self.refusals: list[str] = []

        self._scratch, self._stack = scratch, stack
        self._skipped: list[tuple[Entry, str, set[str]]] = []
        self._allowance = Allowance(MOST_MEBIBYTES, MOST_FILES)
        found: dict[str, Entry] = {}
        for name, entry in entries.items():
            found |= self._walk(entry, name, 0)
        self._allowance.take(sum(entry.unpacked_size for entry in found.values()), len(found))
        self.files = {name: each.fetch(scratch) for name, each in found.items() if not each.is_link}
        for name, link in found.items():
            if link.is_link:
                self._add_link(name, link.target(scratch))

    def skipped_files(self) -> Iterator[tuple[str, Entry]]:
        """The files in hidden folders and in tools' folders that may be the student's own."""
        for folder, name, beside in self._skipped:
            yield from _files_in_skipped(folder, name, beside)

    def _add_link(self, name: str, target: str) -> None:
        """A link is never followed on disk. It can only be an alias for a file in `self.files`."""
        if file := self.files.get(posixpath.normpath(posixpath.join(name, "..", target))):
            self.files[name] = file
        else:
            self.links.append(name)

    def _walk(self, entry: Entry, name: str, nesting: int) -> dict[str, Entry]:
        if name.count("/") > _DEEPEST_FOLDER:
            raise UserError(f"the folders lie more than {_DEEPEST_FOLDER} deep")
        if entry.is_folder:
            return self._walk_folder(entry, name, nesting)
        if is_zip_file(entry):
            try:
                return self._walk_zip(entry, name, nesting + 1)
            except ArchiveError as error:
                self.refusals.append(f"{entry.name} (refused: {error})")
                return {}
        if entry.name.lower().endswith(_COMPILED):
            self.compiled.append(name)
            return {}
        return {name: entry}

    def _walk_folder(self, folder: Entry, name: str, nesting: int) -> dict[str, Entry]:
        entries = children_of(folder)
        beside = {entry.name for entry in entries}
        found: dict[str, Entry] = {}
        for entry in entries:
            path = posixpath.join(name, entry.name)
            is_hidden_folder = entry.is_folder and entry.name.startswith(".")
            if not is_hidden_folder and not _is_made_by_a_tool(entry, beside):
                found |= self._walk(entry, path, nesting)
            elif entry.is_folder:
                self._skipped.append((entry, path, beside))
        return found

    def _walk_zip(self, entry: Entry, name: str, nesting: int) -> dict[str, Entry]:
        if nesting > MOST_NESTING:
            raise ArchiveError(f"zips lie more than {MOST_NESTING} deep in each other")
        self._allowance.take(entry.unpacked_size, 1)
        archive = self._stack.enter_context(open_zip(entry.fetch(self._scratch)))
        found = self._walk_folder(top_of(archive, of_class=False), name, nesting)
        # A zip with no code in it may be data, which the program opens.
        has_code = any(
            language_of(Path(each)) or each.lower().endswith(HEADER_ENDINGS) for each in found
        )
        return found if has_code or not found or not name else {name: entry}


@contextmanager
def handed_in(entries: Mapping[str, Entry]) -> Iterator[HandIn]:
    """The keys of `entries` are paths among the student's files, where "" is the top."""
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            hand_in = HandIn(entries, Path(scratch), stack)
        except ArchiveError as error:
            raise UserError(f"the zip was refused: {error}") from None
        yield hand_in

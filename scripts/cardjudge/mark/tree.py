"""Copies a student's files for building, and prepares the directory that a program runs in."""

import re
import shlex
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardjudge.base.errors import UserError
from cardjudge.base.model import Program
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.compile.projects import PROJECT_FILES, for_installed_go
from cardjudge.compile.staging import stage

MOST_SOURCE_MEBIBYTES = 8
# Data files are copied for each test, and the copying counts towards the test's time.
MOST_DATA_MEBIBYTES = 64
MOST_DATA_FILES = 1000
_INCLUDED = re.compile(r'(?m)^\s*#\s*include\s*"([^"\n]+)"')

Files = Mapping[str, Path]  # The keys are paths among the student's files.


def _library_folder(name: str, files: Files) -> Path | None:
    """The outermost folder around the file that npm or `go mod vendor` installed, if any."""
    for folder in reversed(Path(name).parents):
        is_vendor = folder.name == "vendor" and str(folder / "modules.txt") in files
        if is_vendor or folder.name == "node_modules":
            return folder
    return None


def sources_among(files: Files) -> list[str]:
    return [name for name in files if language_of(Path(name)) and not _library_folder(name, files)]


def _is_own_build(name: str, file: Path, sources: Sequence[str]) -> bool:
    """Whether this is a jar built from the student's sources. Its classes may be out of date."""
    if not name.endswith(".jar"):
        return False
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as jar:
        classes = [f"/{each[:-6]}." for each in jar.namelist() if each.endswith(".class")]
        return any(each in f"/{source}" for each in classes for source in sources)
    return False


def _misspelt_headers(code: Files) -> Iterator[tuple[str, bytes]]:
    """Yields the name and content of a forwarding header for each include that Linux would miss.

    Windows and macOS find calc.h as "Calc.h", and Windows also accepts backslashes in the path.
    """
    by_lower_name = {Path(name).name.lower(): name for name in code}
    for name, file in code.items():
        for written in _INCLUDED.findall(file.read_text(errors="replace")):
            real = by_lower_name.get(re.split(r"[/\\]", written)[-1].lower())
            if not real or ".." in Path(written).parts:
                continue
            if not any(f"/{each}".endswith(f"/{written}") for each in code):
                alias = Path(name).parent / written
                way = "../" * len(alias.parent.parts)
                yield str(alias), f'#include "{way}{real}"\n'.encode(errors="surrogateescape")


def _smallest_that_fit(sizes: Mapping[str, int]) -> list[str]:
    room, names = MOST_DATA_MEBIBYTES << 20, list[str]()
    for name in sorted(sizes, key=sizes.__getitem__)[:MOST_DATA_FILES]:
        if (room := room - sizes[name]) >= 0:
            names.append(name)
    return names


def _links_around(script: Path, judged: Sequence[str]) -> dict[Path, Path]:
    """Links to the judge's files, so that hw/a.py finds them next to its source, as a.py does."""
    # The working directory has a copy of hw/src/a.py at src/a.py too.
    folders = {each for up in script.parents for each in script.relative_to(up).parents[:-1]}
    return {
        folder / name: Path("../" * len(folder.parts), name)
        for folder in folders
        for name in judged
    }


def _with_links(command: list[str], links: Mapping[Path, Path], top: Path) -> list[str]:
    """The judge copies no links from the directory `top`, so a shell makes them for each test."""
    steps = [
        shlex.join(["ln", "-sf", str(target), f"./{link}"])
        for link, target in sorted(links.items())
        if (top / link.parent).is_dir()
    ]
    return ["sh", "-c", "; ".join([*steps, 'exec "$@"']), "sh", *command] if steps else command


class Tree:
    """A student's files, sorted into code and data, and copied to the directory `home`."""

    def __init__(self, files: Files) -> None:
        sizes = {name: file.stat().st_size for name, file in files.items()}
        self.sources = sources_among(files)
        self._libraries = {
            name: folder for name in files if (folder := _library_folder(name, files))
        }
        own = {
            name: file
            for name, file in files.items()
            if name not in self._libraries and not _is_own_build(name, file, self.sources)
        }
        headers = [name for name in own if name.lower().endswith(HEADER_ENDINGS)]
        self.code = {name: files[name] for name in (*self.sources, *headers)}
        if sum(sizes[name] for name in self.code) > MOST_SOURCE_MEBIBYTES << 20:
            raise UserError(f"the sources come to more than {MOST_SOURCE_MEBIBYTES} MiB")
        project = [name for name in own if any(map(Path(name).match, PROJECT_FILES))]
        data = {name: sizes[name] for name in own if name not in self.code and name not in project}
        self.data = sorted(_smallest_that_fit(data))
        self.left_out = sorted(data.keys() - self.data)

        self._without_data: dict[str, Path | bytes] = dict(_misspelt_headers(self.code))
        for name in (*self.code, *project, *self._libraries):
            is_go_mod = name in project and Path(name).name == "go.mod"
            content = for_installed_go(files[name].read_bytes()) if is_go_mod else files[name]
            self._without_data[name] = content
        self._own = [*self.code, *project]
        self.home = stage(self._without_data | {name: files[name] for name in self.data})

    def _working_folder(self, names: Sequence[str], parts: Sequence[str]) -> Path:
        """A directory in which hw/src/a.py finds hw/src/x.txt as x.txt, src/x.txt or hw/src/x.txt.

        Some editors run a program from the project's directory, and others from the source's.
        """
        files: dict[str, Path] = {}
        for folder in dict.fromkeys(up for part in parts for up in reversed(Path(part).parents)):
            taken = {Path(name).parts[0] for name in files}
            for path in map(Path, names):
                if path.is_relative_to(folder) and path.relative_to(folder).parts[0] not in taken:
                    files[str(path.relative_to(folder))] = self.home / path
        return stage(files)

    def placed(
        self, program: Program, parts: Sequence[str], judged: Sequence[str], *, with_data: bool
    ) -> Program:
        """The program, set up to get a fresh copy of the student's files for each test.

        `judged` has the names of the problem's input file and output file, if there are any.
        """
        home = self.home if with_data else stage(self._without_data)
        data = self.data if with_data else []
        # A script runs from that copy, so that it can write files next to its source.
        command = [word.replace(str(self.home), ".") for word in program.command]
        runs_from_copy = command != program.command
        needs = [home if each == self.home else each for each in program.needs]
        if not data and not runs_from_copy:
            return program._replace(command=command, needs=needs)
        top = self._working_folder([*self._own, *data], parts)
        if runs_from_copy:
            # Libraries are too large to copy for each test.
            links = {folder: home / folder for folder in self._libraries.values()}
            command = _with_links(command, links | _links_around(Path(parts[0]), judged), top)
        return program._replace(command=command, needs=needs, files=(top,))

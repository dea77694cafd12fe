"""The copy of a student's tree that is built, and the folder that the program runs in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cardjudge.base.model import Program
from cardjudge.compile.entry_points import Source
from cardjudge.compile.projects import for_installed_go
from cardjudge.compile.staging import stage
from cardjudge.mark.finding import LIBRARY_FOLDERS, OUTPUT_FOLDERS

_LARGE_BYTES = 1 << 20
_MANY_FILES = 200  # Each is copied for each test, in the test's own time.
_INCLUDED = re.compile(r'(?m)^\s*#\s*include\s*"([^"\n]+)"')


def _misspelt_headers(sources: Sequence[Source]) -> Iterator[tuple[str, bytes]]:
    """Windows and macOS find calc.h as "Calc.h", and Windows takes a backslash too."""
    by_lower_name = {each.path.name.lower(): each.path for each in sources}
    for source in sources:
        for written in _INCLUDED.findall(source.text):
            name = re.split(r"[/\\]", written)[-1]
            real = by_lower_name.get(name.lower())
            if not real or ".." in Path(written).parts:
                continue
            if not any(f"/{each.path}".endswith(f"/{written}") for each in sources):
                alias = source.path.parent / written
                way = "../" * len(alias.parent.parts)
                yield str(alias), f'#include "{way}{real}"\n'.encode(errors="surrogateescape")


class Tree:
    def __init__(self, files: Mapping[str, Path], sources: Sequence[Source], start: Source) -> None:
        self.start = start.path
        self.text = "\n".join(source.text for source in sources)
        source_names = {str(source.path) for source in sources}
        self.names = [
            name for name, file in files.items() if name in source_names or self._keeps(name, file)
        ]
        self.data = [name for name in self.names if name not in source_names]
        copies: dict[str, Path | bytes] = {name: files[name] for name in self.names}
        if start.family == "native":
            copies = {**dict(_misspelt_headers(sources)), **copies}
        for name in self.data:
            if start.family == "go" and Path(name).name == "go.mod":
                copies[name] = for_installed_go(files[name].read_bytes())
        self.home = stage(copies)

    def _is_named(self, name: str) -> bool:
        """By the sources: the file, or the folder that it lies in."""
        path = Path(name)
        return path.name in self.text or bool(path.parent.name and path.parent.name in self.text)

    def _keeps(self, name: str, file: Path) -> bool:
        path = Path(name)
        if path.suffix == ".jar":  # One that was built may hold an earlier state of the sources.
            return OUTPUT_FOLDERS.isdisjoint(path.parts)
        is_library = not LIBRARY_FOLDERS.isdisjoint(path.parts)
        return is_library or file.stat().st_size <= _LARGE_BYTES or self._is_named(name)

    def names_its_data(self) -> bool:
        return any(Path(name).name in self.text for name in self.data)

    def _working_folder(self, names: Sequence[str]) -> Path:
        """Some editors run a program from the project's folder, and others from its own.

        So the files of every folder on the way down to it are found at the top as well.
        """
        files: dict[str, Path] = {}
        for folder in reversed(self.start.parents):
            taken = {Path(name).parts[0] for name in files}
            for path in map(Path, names):
                if path.is_relative_to(folder) and path.relative_to(folder).parts[0] not in taken:
                    files[str(path.relative_to(folder))] = self.home / path
        return stage(files)

    def with_own_files(self, program: Program) -> Program:
        """The program gets a new copy of them for each test."""
        if len(self.names) > _MANY_FILES:
            named = list(filter(self._is_named, self.data))
            return program._replace(files=(self._working_folder(named),))
        # A script runs from that copy, so that it can also write beside itself.
        command = [word.replace(str(self.home), ".") for word in program.command]
        if command == program.command and not self.data:
            return program
        return program._replace(command=command, files=(self._working_folder(self.names),))

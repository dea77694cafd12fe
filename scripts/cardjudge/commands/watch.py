"""Judging again whenever a file that matters changes."""

import itertools
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from cardjudge.base.console import note
from cardjudge.base.errors import UserError
from cardjudge.base.files import stamp_of
from cardjudge.base.model import Run
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.engine.judge_binary import list_tests

_POLL_SECONDS = 0.1
_MOST_FILES_SEEN = 5000  # In case the source lies in a home folder.
_MODULE_ENDINGS = {"python": (".py",), "script": (".js", ".mjs", ".cjs")}


def _files_under(folder: Path) -> Iterator[Path]:
    """The nearest first."""
    queue = [folder]
    for current in queue:
        for entry in os.scandir(current) if os.access(current, os.R_OK) else ():
            if not entry.is_dir():
                yield Path(entry)
            elif not entry.name.startswith((".", "__pycache__", "node_modules", "venv")):
                queue.append(Path(entry))


def _may_be_read_by(source: Path) -> Iterator[Path]:
    """Headers that are not there yet, and modules, which a script reads only as it runs."""
    language = language_of(source)
    modules = _MODULE_ENDINGS.get(language.family, ()) if language else ()
    libraries = os.environ.get("PYTHONPATH", "").split(":") if ".py" in modules else []
    for folder in (source.parent, *map(Path, filter(os.path.isdir, libraries))):
        files = itertools.islice(_files_under(folder), _MOST_FILES_SEEN)
        yield from (path for path in files if path.suffix in (*HEADER_ENDINGS, ".toml", *modules))


def _stamps(sources: Sequence[Path], tests: Sequence[Path], others: set[Path]) -> dict[Path, str]:
    def paths() -> Iterator[Path]:
        yield from (*sources, *others, *tests)
        for source in sources:
            yield from _may_be_read_by(source)
        folders = [path for path in tests if path.is_dir()]
        for test in list_tests(folders) if folders else []:
            yield from filter(None, (test.input, test.answer))

    try:
        return {path.absolute(): stamp_of(path) for path in paths() if not os.path.isdir(path)}
    except (UserError, OSError):
        return {path.absolute(): stamp_of(path) for path in sources}


def watch(
    judge_again: Callable[[], list[Run]], sources: Sequence[Path], tests: Sequence[Path]
) -> NoReturn:
    """Ends only by a signal. A fault is shown, since the next save may mend it."""
    for source in sources:
        source.stat()  # One that is missing at the start is a wrong call.
    others: set[Path] = set()
    while True:
        before = _stamps(sources, tests, others)
        start = time.time_ns()
        if sys.stdout.isatty():
            print("\033[H\033[2J", end="", flush=True)
        try:
            others |= {path.absolute() for run in judge_again() for path in run.reads}
        except UserError as error:
            note(str(error))
        print(f"{time.strftime('%H:%M:%S')} watching for changes; Ctrl-C ends")
        # Headers that the compiler has only now named count as seen, unless saved since it began.
        for path in others - before.keys():
            if not os.path.isdir(path) and (not path.exists() or path.stat().st_ctime_ns < start):
                before[path] = stamp_of(path)
        while (now := _stamps(sources, tests, others)) == before:
            time.sleep(max(_POLL_SECONDS, len(now) / 5000))
        time.sleep(_POLL_SECONDS / 4)  # An editor may save in two steps.

"""`cardjudge run --watch`: judge again whenever a source, header, module or test changes."""

import itertools
import os
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from cardjudge.base.console import note
from cardjudge.base.errors import UserError
from cardjudge.base.files import stamp_of
from cardjudge.base.model import Run
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.engine.judge_binary import changed_files, list_tests
from cardjudge.problem.zips import zip_of

Stamps = dict[Path, str]

_POLL_SECONDS = 0.1
_SAVE_SECONDS = 0.025  # An editor may save in two steps.
_QUIET_SECONDS = 0.5
# Limits the scan if the source is in a huge tree, such as the home directory.
_MAX_FILES_SCANNED = 5000
_MODULE_ENDINGS = {"python": (".py",), "script": (".js", ".mjs", ".cjs")}


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield the files under the directory, breadth first."""
    queue = [folder]
    for current in queue:
        for entry in os.scandir(current) if os.access(current, os.R_OK) else ():
            if not entry.is_dir():
                yield Path(entry)
            elif not entry.name.startswith((".", "__pycache__", "node_modules", "venv")):
                queue.append(Path(entry))


def _possible_dependencies(source: Path) -> Iterator[Path]:
    """Yield the headers, modules and .toml files near the source, and modules in PYTHONPATH.

    The compiler's list of dependencies is not enough. It lacks headers that did not exist at the
    last build, and modules that a script imports at run time.
    """
    language = language_of(source)
    modules = _MODULE_ENDINGS.get(language.family, ()) if language else ()
    libraries = os.environ.get("PYTHONPATH", "").split(":") if ".py" in modules else []
    for folder in (source.parent, *map(Path, filter(os.path.isdir, libraries))):
        files = itertools.islice(_files_under(folder), _MAX_FILES_SCANNED)
        yield from (path for path in files if path.suffix in (*HEADER_ENDINGS, ".toml", *modules))


def _stamps(sources: Sequence[Path], tests: Sequence[Path], others: set[Path]) -> Stamps:
    def paths() -> Iterator[Path]:
        yield from (*sources, *others, *tests)
        for source in sources:
            yield from _possible_dependencies(source)
        unzipped = [path for path in tests if path.exists() and not zip_of(path)]
        for test in list_tests(unzipped) if unzipped else []:
            yield from filter(None, (test.input, test.answer))

    try:
        return {path.absolute(): stamp_of(path) for path in paths() if not os.path.isdir(path)}
    except (UserError, OSError):
        return {path.absolute(): stamp_of(path) for path in sources}


def _wait_for_change(
    before: Stamps, stamps_now: Callable[[], Stamps], quick: Collection[Path]
) -> None:
    """Return when some file differs from `before`, and the files have stopped changing.

    `quick` has the sources. A person waits for the verdict after saving a source, but a test may
    come from a generator, which writes it in pieces.
    """
    while (now := stamps_now()) == before:
        time.sleep(max(_POLL_SECONDS, len(now) / 5000))
    while now != before:
        changed = {path for path, _ in now.items() ^ before.items()}
        time.sleep(_SAVE_SECONDS if changed.issubset(quick) else _QUIET_SECONDS)
        before, now = now, stamps_now()


def _digest_of(path: Path) -> int:
    return hash(path.read_bytes()) if path.is_file() else 0


def watch(
    judge_again: Callable[[], list[Run]], sources: Sequence[Path], tests: Sequence[Path]
) -> NoReturn:
    """Call `judge_again` now and after every change, until a signal ends the process.

    A UserError is printed and watching continues, since the next save may fix it.
    """
    for source in sources:
        source.stat()  # A source that is missing at the start is a usage error.
    others: set[Path] = set()
    clears_screen = sys.stdout.isatty()
    written: dict[str, int] = {}  # The tests' files that changed during the last run.
    while True:
        before = _stamps(sources, tests, others)
        start = time.time_ns()
        if clears_screen:
            print("\033[H\033[2J", end="", flush=True)
        changed_files.clear()
        try:
            others |= {path.absolute() for run in judge_again() for path in run.reads}
        except UserError as error:
            note(str(error))
        # The screen says where the earlier content of a changed test is, so it has to stay.
        clears_screen &= not changed_files
        earlier, written = written, {path: _digest_of(Path(path)) for path in changed_files}
        for name, _ in written.items() & earlier.items():
            # The program may be what writes it, and would then start itself again for ever.
            note(f"{name} got the same content in two runs in a row; save to run again")
            before[Path(name).absolute()] = stamp_of(name)
        print(f"{time.strftime('%H:%M:%S')} watching for changes; Ctrl-C ends")
        # Add the dependencies that this run discovered to the snapshot. Leave out any that changed
        # during the run, so that they trigger another run.
        for path in others - before.keys():
            if not os.path.isdir(path) and (not path.exists() or path.stat().st_ctime_ns < start):
                before[path] = stamp_of(path)
        code = {*others, *map(Path.absolute, sources)}
        _wait_for_change(before, partial(_stamps, sources, tests, others), code)

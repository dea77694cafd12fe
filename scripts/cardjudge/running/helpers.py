"""Running the programs that are not on trial, such as a generator, on many inputs at once."""

import shutil
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import shown
from cardjudge.judging import Settings, TestResult, run_judge

# They may be slow and obvious.
_LIMITS: Settings = {"time-limit": "60", "memory-limit": "4096", "output-limit": "1024"}


class Captured(NamedTuple):
    result: TestResult
    output: Path  # Valid until the next capture in the same folder.

    @property
    def failed(self) -> bool:
        """There is no answer file, so a run that goes well is NA."""
        return self.result.verdict != "NA"

    def cause(self) -> str:
        """A traceback gives its cause last, so only the last line of standard error is kept."""
        ending, _, errors = self.result.message.partition("; stderr: ")
        last_line = errors.removesuffix("\\n").rpartition("\\n")[2]
        return f"{ending}: {last_line}" if last_line else ending


def capture(
    command: list[str], inputs: list[Path], folder: Path, settings: Settings
) -> list[Captured]:
    """The inputs lie in one folder, are named N.in in rising order, and have no answers yet."""
    own: Settings = {"save-output": str(folder), "strip-prefix": f"{shown(inputs[0].parent)}/"}
    results = run_judge(inputs, command, _LIMITS | settings | own)
    return [Captured(result, folder / f"{result.name}.output") for result in results]


def generate(
    command: list[str], arguments: list[str], folder: Path, settings: Settings
) -> list[Captured]:
    """Run a generator once for each line of arguments."""
    calls = emptied(folder / "calls")
    inputs = [calls / f"{index}.in" for index in range(len(arguments))]
    for path, words in zip(inputs, arguments, strict=True):
        path.write_text(words, encoding="utf-8")
    return capture(command, inputs, folder / "generated", settings | {"input-as-arguments": True})


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def named_files(settings: Settings) -> Settings:
    """Of a solution's settings, those that its reference needs too."""
    names = ("jobs", "fresh-dir", "copy", "input-file", "output-file")
    return {name: settings[name] for name in names if name in settings}

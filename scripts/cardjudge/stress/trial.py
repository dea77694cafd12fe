"""One input's way through the generator, the validator, the reference and the solution."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError
from cardjudge.judging import Settings, TestResult, run_judge

# The programs that are not on trial may be slow and obvious.
_HELPER_SECONDS = 60
_HELPER_MEBIBYTES = 4096


class InvalidInputError(Exception):
    """The message says which program refused the input."""


class Difference(NamedTuple):
    input: bytes
    answer: bytes
    result: TestResult


def _cause(result: TestResult) -> str:
    """A traceback gives its cause last, so only the last line of standard error is kept."""
    ending, _, errors = result.message.partition("; stderr: ")
    last_line = errors.removesuffix("\\n").rpartition("\\n")[2]
    return f"{ending}: {last_line}" if last_line else ending


@dataclass
class Trial:
    solution: list[str]
    reference: list[str]
    generator: list[str]
    validator: list[str] | None
    settings: Settings
    folder: Path

    def generate(self, seed: int) -> bytes:
        result, text = self._capture([*self.generator, str(seed)], b"")
        if result.verdict != "NA":
            raise UserError(f"the generator failed on seed {seed}: it {_cause(result)}")
        return text

    def find_difference(self, text: bytes) -> Difference | None:
        if self.validator:
            result, _ = self._capture(self.validator, text)
            if result.exit_code not in (0, 42):
                raise InvalidInputError(f"the validator {_cause(result)}")
        result, answer = self._capture(self.reference, text)
        if result.verdict != "NA":
            raise InvalidInputError(f"the reference {_cause(result)}")
        (self.folder / "case.in").write_bytes(text)
        (self.folder / "case.ans").write_bytes(answer)
        [result] = run_judge(
            [self.folder / "case.in"], self.solution, self.settings | {"jobs": "1"}
        )
        if result.verdict == "JE":
            raise InvalidInputError(result.message)
        return None if result.verdict == "AC" else Difference(text, answer, result)

    def _capture(self, command: list[str], text: bytes) -> tuple[TestResult, bytes]:
        """There is no answer file, so a run that goes well is NA."""
        (self.folder / "helper.in").write_bytes(text)
        settings: Settings = {
            "time-limit": str(_HELPER_SECONDS),
            "memory-limit": str(_HELPER_MEBIBYTES),
            "output-limit": "1024",
            "jobs": "1",
            "save-output": str(self.folder / "saved"),
        }
        [result] = run_judge([self.folder / "helper.in"], command, settings)
        [output] = (self.folder / "saved").rglob("helper.output")
        return result, output.read_bytes()

"""Inputs on their way through the generator, the validator, the reference and the solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.files import emptied
from cardjudge.base.model import Program, Result
from cardjudge.base.options import Options
from cardjudge.judging.cases import Cases
from cardjudge.judging.evaluate import (
    generated_inputs,
    judge_program,
    outputs_of,
    problem_of_inputs,
)
from cardjudge.judging.probes import OutOfTimeError, Prober

_VALID = 42  # An ICPC input validator's exit code.


class HelperError(Exception):
    """A program that is not on trial failed on one input of a batch. The message names it."""

    def __init__(self, message: str, index: int, text: bytes) -> None:
        super().__init__(message)
        self.index = index
        self.text = text


class GeneratorError(HelperError):
    """`text` is what it printed before it failed."""


class Difference(NamedTuple):
    index_in_batch: int
    input: bytes
    answer: bytes | None
    result: Result


@dataclass
class Trial:
    """Each step takes a whole batch in one call of the judge, which is what makes it fast."""

    solution: Program
    reference: Program | None
    generator: Program
    validator: Program | None
    options: Options
    folder: Path
    reference_ignored_input: bool = False

    def generate(self, seeds: Sequence[int]) -> tuple[list[Path], HelperError | None]:
        """The inputs, up to the first seed on which the generator fails."""
        cases, inputs = emptied(self.folder / "cases"), list[Path]()
        outputs = generated_inputs(self.generator, list(map(str, seeds)), self.folder, self.options)
        for index, output in enumerate(outputs):
            if output.fault:
                cause = f"the generator failed on seed {seeds[index]}: it {output.fault}"
                return inputs, GeneratorError(cause, index, output.path.read_bytes())
            inputs.append(output.path.replace(cases / f"{index}.in"))
        return inputs, None

    def try_text(self, text: bytes) -> Difference | None:
        path = emptied(self.folder / "cases") / "0.in"
        path.write_bytes(text)
        return self.first_difference([path])

    def cases_in(self, text: bytes, seconds: float) -> Cases | None:
        """As the reference reads them, since it is the one that is right."""
        if not self.reference:
            return None
        folder = emptied(self.folder / "probes")
        prober = Prober(self.reference, self.options.for_reference(), folder, seconds)
        cases = Cases(prober, text)
        if cases.count:
            try:
                prober.expect_at_most(cases.first(cases.count).result.cpu_seconds)
            except OutOfTimeError:
                return None
        return cases

    def is_strict(self, valid: bytes) -> bool:
        """Whether the reference refuses one line or token too many. A brute force rarely does."""
        lines = valid.rstrip().split(b"\n")
        longer_lines = (
            [*lines[:at], lines[at] + b" 1", *lines[at + 1 :]] for at in (0, len(lines) - 1)
        )
        for changed in ([*lines, lines[-1]], *longer_lines):
            path = emptied(self.folder / "cases") / "0.in"
            path.write_bytes(b"\n".join([*changed, b""]))
            if self._answer([path])[1] is None:
                return False
        return True

    def first_difference(self, inputs: list[Path]) -> Difference | None:
        """A difference comes before a helper's failure on a later input."""
        valid, refusal = self._validate(inputs)
        valid, failure = self._answer(valid)
        # --fail-fast keeps the judge's slots less busy, but spares a time-out on every input.
        options = self.options._replace(fail_fast=True)
        results = (
            judge_program(problem_of_inputs(valid, options), self.solution).results if valid else {}
        )
        for index, result in enumerate(results.values()):
            if result.verdict == "JE":
                raise HelperError(result.message, index, valid[index].read_bytes())
            if result.verdict != "AC":
                answer = valid[index].with_suffix(".ans").read_bytes() if self.reference else None
                return Difference(index, valid[index].read_bytes(), answer, result)
        if error := failure or refusal:
            raise error
        return None

    def _validate(self, inputs: list[Path]) -> tuple[list[Path], HelperError | None]:
        """The inputs up to the first that the validator refuses."""
        if not self.validator or not inputs:
            return inputs, None
        outputs = outputs_of(
            self.validator, inputs, self.folder / "said", self.options.for_helper()
        )
        for index, output in enumerate(outputs):
            if output.result.verdict != "NA" and output.result.exit_code != _VALID:
                cause = f"the validator {output.result.ending()}"
                return inputs[:index], HelperError(cause, index, inputs[index].read_bytes())
        return inputs, None

    def _answer(self, inputs: list[Path]) -> tuple[list[Path], HelperError | None]:
        """Put the reference's answer beside each input, up to the first on which it fails."""
        if not self.reference or not inputs:
            return inputs, None
        options = self.options.for_reference()
        outputs = outputs_of(self.reference, inputs, self.folder / "answers", options)
        for index, output in enumerate(outputs):
            if output.fault:
                cause = f"the reference {output.fault}"
                return inputs[:index], HelperError(cause, index, inputs[index].read_bytes())
            self.reference_ignored_input |= output.result.ignored_input
            output.path.replace(inputs[index].with_suffix(".ans"))
        return inputs, None

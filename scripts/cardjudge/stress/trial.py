"""Inputs on their way through the generator, the validator, the reference and the solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardjudge.judging import Settings, TestResult, run_judge
from cardjudge.running.helpers import capture, emptied, generate, named_files


class HelperError(Exception):
    """A program that is not on trial failed on one of the inputs. The message names it."""

    def __init__(self, message: str, index: int, text: bytes) -> None:
        super().__init__(message)
        self.index = index
        self.text = text


class Difference(NamedTuple):
    index_in_batch: int
    input: bytes
    answer: bytes | None
    result: TestResult


@dataclass
class Trial:
    """Each step takes a whole batch in one call of the judge, which is what makes it fast."""

    solution: list[str]
    reference: list[str] | None
    generator: list[str]
    validator: list[str] | None
    settings: Settings
    folder: Path

    def generate(self, seeds: Sequence[int]) -> tuple[list[Path], HelperError | None]:
        """The inputs, up to the first seed on which the generator fails."""
        jobs: Settings = {name: self.settings[name] for name in self.settings.keys() & {"jobs"}}
        cases, inputs = emptied(self.folder / "cases"), list[Path]()
        for index, made in enumerate(
            generate(self.generator, list(map(str, seeds)), self.folder, jobs)
        ):
            if made.failed:
                return inputs, HelperError(
                    f"the generator failed on seed {seeds[index]}: it {made.cause()}",
                    index,
                    made.output.read_bytes(),
                )
            inputs.append(made.output.replace(cases / f"{index}.in"))
        return inputs, None

    def try_text(self, text: bytes) -> Difference | None:
        path = emptied(self.folder / "cases") / "0.in"
        path.write_bytes(text)
        return self.first_difference([path])

    def first_difference(self, inputs: list[Path]) -> Difference | None:
        """A difference comes before a helper's failure on a later input."""
        valid, refusal = self._answer(inputs)
        # --fail-fast keeps the judge's slots less busy, but spares a time-out on every input.
        results = (
            run_judge(valid, self.solution, self.settings | {"fail-fast": True}) if valid else []
        )
        for index, result in enumerate(results):
            if result.verdict == "JE":
                raise HelperError(result.message, index, valid[index].read_bytes())
            if result.verdict != "AC":
                answer = valid[index].with_suffix(".ans").read_bytes() if self.reference else None
                return Difference(index, valid[index].read_bytes(), answer, result)
        if refusal:
            raise refusal
        return None

    def _answer(self, inputs: list[Path]) -> tuple[list[Path], HelperError | None]:
        """Put the reference's answer beside each input, up to the first that is refused."""
        refusal = None
        for role, command in (("validator", self.validator), ("reference", self.reference)):
            settings = named_files(self.settings) if role == "reference" else {}
            made = (
                capture(command, inputs, self.folder / role, settings) if command and inputs else []
            )
            for index, each in enumerate(made):
                if each.failed and not (role == "validator" and each.result.exit_code == 42):
                    refusal = HelperError(
                        f"the {role} {each.cause()}", index, inputs[index].read_bytes()
                    )
                    inputs = inputs[:index]
                    break
                if role == "reference":
                    each.output.replace(inputs[index].with_suffix(".ans"))
        return inputs, refusal

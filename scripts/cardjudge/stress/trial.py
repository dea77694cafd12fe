"""Inputs on their way through the generator, the validator, the reference and the solution."""

import marshal
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cardjudge.base.errors import UserError
from cardjudge.base.files import recreate_folder
from cardjudge.base.model import Program, Result
from cardjudge.base.options import Options
from cardjudge.case.cases import Cases
from cardjudge.case.probes import OutOfTimeError, Prober
from cardjudge.judging.evaluate import Output, judge_program, problem_of_inputs
from cardjudge.judging.helpers import CrashError, Helper

VALID_EXITS = (0, 42)  # An ICPC input validator exits with 42.
RECORDS = "records"  # In the trial's folder.


class HelperError(CrashError):
    """A program that is not on trial failed on one input of a batch. The message names it."""

    def __init__(self, message: str, index: int, text: bytes, stderr: str = "") -> None:
        super().__init__(message, stderr)
        self.index = index
        self.text = text


class GeneratorError(HelperError):
    """`text` is what the generator printed before it failed."""


class Difference(NamedTuple):
    index_in_batch: int
    input: bytes
    answer: bytes | None
    result: Result


def _is_valid(output: Output) -> bool:
    return output.result.verdict in ("NA", "RE") and output.result.exit_code in VALID_EXITS


@dataclass
class Trial:
    """Each step takes a whole batch of inputs at once, which is what makes it fast.

    The inputs of a batch are the files 0.in, 1.in and so on, in a scratch folder.
    """

    solution: Program
    reference: Helper | None
    generator: Helper
    validator: Helper | None
    options: Options
    folder: Path
    generator_arguments: Sequence[str] = ()  # They follow the seed, unless they have "{seed}".
    reference_ignored_input: bool = False
    is_merely_slow: bool = False  # The solution's timeouts are not all endless loops.

    def stop_servers(self) -> None:
        for helper in (self.generator, self.reference, self.validator):
            if helper:
                helper.stop_servers()

    def _batch_paths(self, count: int) -> list[Path]:
        batch = recreate_folder(self.folder / "batch")
        return [batch / f"{index}.in" for index in range(count)]

    def _batch_of(self, texts: Sequence[bytes]) -> list[Path]:
        paths = self._batch_paths(len(texts))
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        return paths

    def run_generator(self, seeds: Sequence[int], given: Sequence[bytes] = ()) -> list[Output]:
        """`given` is empty, or has what judging/recorder.py is to replay for each seed."""
        call = " ".join(self.generator_arguments)
        call = call if "{seed}" in call else "{seed} " + call
        calls = [call.replace("{seed}", str(seed)) for seed in seeds]
        if self.generator.is_launched:
            records = recreate_folder(self.folder / RECORDS)
            for index, content in enumerate(given):
                (records / f"{index}.given").write_bytes(content)
            calls = [f"{index} {call}" for index, call in enumerate(calls)]
        paths = self._batch_paths(len(seeds))
        return self.generator.generate(calls, paths, self.folder, is_replay=bool(given))

    def record(self, index: int) -> tuple[list[Any], list[Any]]:
        """The seeds and the draws of one of the generator's latest runs, if they were recorded."""
        try:
            seeds, draws = marshal.loads((self.folder / RECORDS / f"{index}.drawn").read_bytes())
        except FileNotFoundError:
            return [], []
        return seeds, draws

    def generate(self, seeds: Sequence[int]) -> tuple[list[Path], HelperError | None]:
        """Return the inputs up to the first seed on which the generator fails, and that failure."""
        outputs = self.run_generator(seeds)
        paths = [output.path for output in outputs]
        for index, output in enumerate(outputs):
            if output.fault:
                cause = f"the generator failed on seed {seeds[index]}: it {output.fault}"
                text = output.path.read_bytes()
                return paths[:index], GeneratorError(cause, index, text, output.result.stderr)
        return paths, None

    def first_difference(self, inputs: list[Path]) -> Difference | None:
        """Raises HelperError if a helper fails on an input that comes before any difference."""
        valid, failures = self._prepare(inputs, needs_causes=True)
        first_failure = min(failures, key=lambda failure: failure.index, default=None)
        difference = self._judge(valid[: first_failure.index] if first_failure else valid)
        if first_failure and not difference:
            raise first_failure
        return difference

    def first_with_verdict(self, texts: Sequence[bytes], verdict: str) -> Difference | None:
        """For shrinking, where an input with another verdict or a failing helper is passed over."""
        valid, _ = self._prepare(self._batch_of(texts), needs_causes=False)
        while True:
            try:
                difference = self._judge(valid)
                if not difference or difference.result.verdict == verdict:
                    return difference
                passed_over = difference.index_in_batch
            except HelperError as error:  # The checker has failed.
                passed_over = error.index
            valid = [path for path in valid if int(path.stem) > passed_over]

    def is_confirmed(self, difference: Difference) -> bool:
        """Whether fresh processes give what the warm runs gave. If not, the warm runs stop."""
        [path] = self._batch_of([difference.input])
        validator, reference, at_fault = self.validator, self.reference, None
        if (
            validator
            and validator.needs_confirming
            and not _is_valid(*validator.run_fresh([path], self.folder))
        ):
            at_fault = validator
        if reference and (reference.needs_confirming or not self.options.has_jury):
            [output] = reference.run_fresh([path], self.folder)
            if output.fault or output.path.read_bytes() != difference.answer:
                if not reference.needs_confirming:
                    raise UserError(
                        "the reference gave two different results for one input; if it writes a "
                        "file that its runs share, give -j 1"
                    )
                at_fault = reference
        if at_fault:
            at_fault.stop_warm_runs()
            at_fault.needs_confirming = False
        return not at_fault

    def judged_again(self, difference: Difference) -> Difference | None:
        [path] = self._batch_of([difference.input])
        if difference.answer is not None:
            path.with_suffix(".ans").write_bytes(difference.answer)
        try:
            return self._judge([path])
        except HelperError:
            return None

    def cases_in(self, text: bytes, seconds: float) -> Cases | None:
        """The cases of the input as the reference reads them, since the reference is right."""
        if not self.reference:
            return None
        folder = recreate_folder(self.folder / "probes")
        prober = Prober(self.reference.program, self.reference.options, folder, seconds)
        cases = Cases(prober, text)
        if cases.count:
            try:
                prober.expect_at_most(cases.first(cases.count).result.cpu_seconds)
            except OutOfTimeError:
                return None
        return cases

    def is_strict(self, valid: bytes) -> bool:
        """Whether the reference refuses one line or token too many. A brute force rarely does."""
        assert self.reference
        lines = valid.rstrip().split(b"\n")
        longer = [[*lines[:at], lines[at] + b" 1", *lines[at + 1 :]] for at in (0, len(lines) - 1)]
        texts = [b"\n".join([*changed, b""]) for changed in ([*lines, lines[-1]], *longer)]
        outputs = self.reference.run_fresh(self._batch_of(texts), self.folder)
        return all(output.fault for output in outputs)

    def _prepare(
        self, inputs: list[Path], *, needs_causes: bool
    ) -> tuple[list[Path], list[HelperError]]:
        """Validate the inputs, and save the reference's answers beside them.

        Return the inputs that passed both steps, and a failure for each of the others.
        """
        causes: dict[Path, tuple[str, str]] = {}  # A message, and the helper's standard error.
        if self.validator and inputs:
            said = [path.with_suffix(".said") for path in inputs]
            outputs = self.validator.run(inputs, said, self.folder, needs_causes=needs_causes)
            for path, output in zip(inputs, outputs, strict=True):
                if not _is_valid(output):
                    causes[path] = f"the validator {output.result.ending()}", output.result.stderr
        if self.reference and (valid := [path for path in inputs if path not in causes]):
            answers = [path.with_suffix(".ans") for path in valid]
            outputs = self.reference.run(valid, answers, self.folder, needs_causes=needs_causes)
            for path, output in zip(valid, outputs, strict=True):
                if output.fault or output.result.verdict != "NA":
                    causes[path] = f"the reference {output.fault}", output.result.stderr
                else:
                    self.reference_ignored_input |= output.result.ignored_input
        failures = [
            HelperError(cause, int(path.stem), path.read_bytes(), stderr)
            for path, (cause, stderr) in causes.items()
        ]
        return [path for path in inputs if path not in causes], failures

    def _judge(self, inputs: list[Path]) -> Difference | None:
        """Run the solution, always in fresh processes. Raises HelperError for a JE."""
        # --fail-fast keeps the judge's slots less busy, but spares a timeout on every input.
        options = self.options._replace(fail_fast=True)
        run = judge_program(problem_of_inputs(inputs, options), self.solution) if inputs else None
        for path, result in zip(inputs, run.results.values() if run else (), strict=False):
            if result.verdict == "JE":
                raise HelperError(result.message, int(path.stem), path.read_bytes())
            if result.verdict != "AC":
                answer = path.with_suffix(".ans").read_bytes() if self.reference else None
                return Difference(int(path.stem), path.read_bytes(), answer, result)
        return None

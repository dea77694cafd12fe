"""Writes a problem's generated tests and missing answers, without overwriting the user's files."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import Progress, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import recreate_folder, write_files
from cardjudge.base.model import Program
from cardjudge.base.processes import cores
from cardjudge.compile.build import Build
from cardjudge.engine.judge_binary import list_tests
from cardjudge.judging.evaluate import (
    judge_program,
    problem_of_inputs,
    run_helper,
    with_built_jury,
)
from cardjudge.judging.helpers import CrashError, Helper, build_trusted
from cardjudge.problem.loading import Problem
from cardjudge.problem.new_tests import folder_for_tests

_RECORD = ".generated.json"  # Maps the name of each generated file to its SHA-256 digest.


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _answer_path(given: Path) -> Path:
    if given.suffix.lower() == ".in":
        return given.with_suffix(".ans")
    if re.fullmatch(r"(?i)input\d+\.txt", given.name):
        return given.with_name(f"output{given.name[5:].lower()}")
    return given.with_name(f"{given.name}.a")


class Generation:
    """One run of `cardjudge generate`.

    All files are created in `scratch` first, so a failure leaves the existing tests unchanged.
    """

    def __init__(self, problem: Problem, build: Build, scratch: Path) -> None:
        problem.require_interactor()
        self.problem, self.build, self.scratch = problem, build, scratch
        self.folder = folder_for_tests(problem.folder)
        self.made: dict[Path, Path] = {}  # Maps each file's destination to its path in `scratch`.
        record = self.folder / _RECORD
        try:
            self.record: dict[str, str] = (
                dict(json.loads(record.read_text())) if record.exists() else {}
            )
        except (ValueError, TypeError):
            raise UserError(f"{shown(record)} is damaged; remove it") from None

    def _program(self, stem: str, role: str) -> Program:
        if not (source := self.problem.source(stem)):
            raise UserError(
                f"{shown(self.problem.folder)} has no {role}; expected {stem}.py or the like"
            )
        return build_trusted(source, role, self.build)

    def _name(self, path: Path) -> str:
        return str(path.absolute().relative_to(self.folder))

    def _is_unedited_generated_file(self, path: Path) -> bool:
        return path.is_file() and self.record.get(self._name(path)) == _digest(path)

    def _stage(self, destination: Path, made: Path) -> None:
        if (
            destination.exists()
            and not self._is_unedited_generated_file(destination)
            and _digest(destination) != _digest(made)
        ):
            raise UserError(
                f"will not write over {shown(destination)}, which a person wrote or changed; move "
                "it, or rename the test in [generate]"
            )
        self.made[destination] = made.replace(self.scratch / f"kept-{len(self.made)}")

    def make_inputs(self, progress: Progress) -> None:
        recipes, step = self.problem.generate, 2 * cores()
        if not recipes:
            return
        program = self._program("generate", "generator")
        with Helper(program, self.problem.options.for_helper()) as generator:
            for start in range(0, len(recipes), step):
                progress.show(f"[{start}/{len(recipes)}] generating {recipes[start][0]}")
                self._make_batch(generator, recipes[start : start + step])

    def _fresh_digest(self, generator: Helper, arguments: str) -> str:
        [output] = generator.generate_fresh([arguments], recreate_folder(self.scratch / "third"))
        return _digest(output.path)

    def _make_batch(self, generator: Helper, recipes: Sequence[tuple[str, str]]) -> None:
        """Generate each test in a new process, and check that a second run gives the same test."""
        calls = [arguments for _, arguments in recipes]
        paths = [self.scratch / f"again-{index}" for index in range(len(calls))]
        repeats = generator.generate(calls, paths, self.scratch)
        outputs = generator.generate_fresh(calls, self.scratch)
        for (name, arguments), output, repeat in zip(recipes, outputs, repeats, strict=True):
            if output.fault:
                raise CrashError(
                    f"{name}: with the arguments '{arguments}' the generator {output.fault}",
                    output.result.stderr,
                )
            digest = _digest(output.path)
            # The repeat may have run in a reused process, where leftover state can change the
            # output. So confirm a difference in a new process.
            if digest != _digest(repeat.path) and digest != self._fresh_digest(
                generator, arguments
            ):
                raise UserError(
                    f"{name}: the generator gave two different inputs for '{arguments}'; it "
                    "must take its seed from its arguments"
                )
            self._stage(self.folder / f"{name}.in", output.path)

    def outdated(self) -> list[Path]:
        """Return the unedited generated files of tests that [generate] no longer lists."""
        inputs = [
            self.folder / name
            for name in self.record
            if name.endswith(".in")
            and ".." not in Path(name).parts
            and not Path(name).is_absolute()
        ]
        gone = [
            path
            for path in inputs
            if path not in self.made and self._is_unedited_generated_file(path)
        ]
        return [*gone, *filter(self._is_unedited_generated_file, map(_answer_path, gone))]

    def _inputs_to_answer(self) -> list[tuple[Path, bool]]:
        """Return (input, whether to write its answer) for each input to run the reference on.

        An answer that the user wrote or edited is never replaced.
        """
        found = list_tests([self.folder]) if self.folder.exists() else []
        answers = {test.input.absolute(): test.answer for test in found}
        with_user_answer = {
            path
            for path, answer in answers.items()
            if answer and not self._is_unedited_generated_file(answer)
        }
        for path in with_user_answer & self.made.keys():
            if _digest(path) != _digest(self.made[path]):
                raise UserError(
                    f"{shown(path)} would change, but a person wrote its answer; remove that first"
                )
        others = sorted(answers.keys() - with_user_answer - {*self.made, *self.outdated()})
        return [(path, path not in with_user_answer) for path in (*self.made, *others)]

    def _require_accepted(
        self, reference: Program, links: Sequence[Path], paths: Sequence[Path]
    ) -> None:
        """Raise UserError unless the reference passes these interactive tests.

        Interactive tests have no answer files to write, so this check is all that is done.
        """
        options = with_built_jury(self.problem, self.build).options
        patient = options._replace(time_limit=options.for_helper().time_limit)
        results = judge_program(problem_of_inputs(links, patient), reference).results
        for path, result in zip(paths, results.values(), strict=True):
            if result.verdict != "AC":
                raise UserError(
                    f"{self._name(path)}: the reference gets {result.verdict}: {result.message}"
                )

    def make_answers(self, progress: Progress) -> None:
        inputs, step, options = self._inputs_to_answer(), 2 * cores(), self.problem.options
        if not inputs:
            return
        uses_solution = options.interactor and not self.problem.source("reference")
        stem = "solution" if uses_solution else "reference"
        reference = self._program(stem, stem)
        for start in range(0, len(inputs), step):
            batch, cases = inputs[start : start + step], recreate_folder(self.scratch / "cases")
            progress.show(f"[{start}/{len(inputs)}] answering {self._name(batch[0][0])}")
            links = [cases / f"{index}.in" for index in range(len(batch))]
            for link, (path, _) in zip(links, batch, strict=True):
                link.symlink_to(self.made.get(path, path))
            if options.interactor:
                self._require_accepted(reference, links, [path for path, _ in batch])
                continue
            answers = run_helper(
                reference, links, self.scratch / "answers", options.for_reference()
            )
            for (path, wanted), answer in zip(batch, answers, strict=True):
                if answer.fault:
                    raise CrashError(
                        f"{self._name(path)}: the reference {answer.fault}", answer.result.stderr
                    )
                if wanted:
                    self._stage(_answer_path(path), answer.path)

    def write(self) -> tuple[list[Path], list[Path]]:
        """Write the new files and delete the outdated files. Return (changed, removed) paths."""
        removed = self.outdated()
        digests = {path: _digest(made) for path, made in self.made.items()}
        changed = [
            path for path in self.made if not path.exists() or _digest(path) != digests[path]
        ]
        record = self.record | {self._name(path): digest for path, digest in digests.items()}
        for path in removed:
            del record[self._name(path)]
        files: dict[Path, bytes | Path] = {path: self.made[path] for path in changed}
        if record != self.record:
            files[self.folder / _RECORD] = (
                f"{json.dumps(record, indent=1, sort_keys=True)}\n".encode()
            )
        write_files(files, replace=True)
        for path in removed:
            path.unlink()
        return changed, removed

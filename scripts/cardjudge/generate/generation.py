"""Writing a problem's generated tests and its missing answers, and never over a person's own."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import Progress, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import emptied, write_files
from cardjudge.base.model import Program
from cardjudge.base.processes import cores
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_helper
from cardjudge.engine.judge_binary import list_tests
from cardjudge.judging.evaluate import (
    judge_program,
    outputs_of,
    problem_of_inputs,
    with_built_jury,
)
from cardjudge.judging.helpers import Helper
from cardjudge.problem.loading import Problem
from cardjudge.problem.new_tests import folder_for_tests

_RECORD = ".generated.json"  # The digest of each file that was written, by its name.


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
    """Everything is made in `scratch` first, so a failure changes no test."""

    def __init__(self, problem: Problem, build: Build, scratch: Path) -> None:
        problem.require_interactor()
        self.problem, self.build, self.scratch = problem, build, scratch
        self.folder = folder_for_tests(problem.folder)
        self.made: dict[Path, Path] = {}  # Where each file belongs, and where it is now.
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
        return build_helper(source, role, self.build)

    def _name(self, path: Path) -> str:
        return str(path.absolute().relative_to(self.folder))

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and self.record.get(self._name(path)) == _digest(path)

    def _keep(self, destination: Path, made: Path) -> None:
        if (
            destination.exists()
            and not self._is_ours(destination)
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
        [output] = generator.generate_fresh([arguments], emptied(self.scratch / "third"))
        return _digest(output.path)

    def _make_batch(self, generator: Helper, recipes: Sequence[tuple[str, str]]) -> None:
        """A fresh process writes each test. A second run shows that the test can be made again."""
        calls = [arguments for _, arguments in recipes]
        paths = [self.scratch / f"again-{index}" for index in range(len(calls))]
        repeats = generator.generate(calls, paths, self.scratch)
        outputs = generator.generate_fresh(calls, self.scratch)
        for (name, arguments), output, repeat in zip(recipes, outputs, repeats, strict=True):
            if output.fault:
                raise UserError(
                    f"{name}: with the arguments '{arguments}' the generator {output.fault}"
                )
            digest = _digest(output.path)
            # The repeat may have been a warm run, so a fresh run has the last word.
            if digest != _digest(repeat.path) and digest != self._fresh_digest(
                generator, arguments
            ):
                raise UserError(
                    f"{name}: the generator gave two different inputs for '{arguments}'; it "
                    "must take its seed from its arguments"
                )
            self._keep(self.folder / f"{name}.in", output.path)

    def outdated(self) -> list[Path]:
        """Generated tests that the table no longer has, and that nobody has changed."""
        inputs = [
            self.folder / name
            for name in self.record
            if name.endswith(".in")
            and ".." not in Path(name).parts
            and not Path(name).is_absolute()
        ]
        gone = [path for path in inputs if path not in self.made and self._is_ours(path)]
        return [*gone, *filter(self._is_ours, map(_answer_path, gone))]

    def _inputs_to_answer(self) -> list[tuple[Path, bool]]:
        """Each with whether its answer is to be written; a person's own answer stays."""
        found = list_tests([self.folder]) if self.folder.exists() else []
        answers = {test.input.absolute(): test.answer for test in found}
        theirs = {path for path, answer in answers.items() if answer and not self._is_ours(answer)}
        for path in theirs & self.made.keys():
            if _digest(path) != _digest(self.made[path]):
                raise UserError(
                    f"{shown(path)} would change, but a person wrote its answer; remove that first"
                )
        others = sorted(answers.keys() - theirs - {*self.made, *self.outdated()})
        return [(path, path not in theirs) for path in (*self.made, *others)]

    def _require_accepted(
        self, reference: Program, links: Sequence[Path], paths: Sequence[Path]
    ) -> None:
        """An interactive test has no answer, but the reference must get through it."""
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
        talks_alone = options.interactor and not self.problem.source("reference")
        stem = "solution" if talks_alone else "reference"
        reference = self._program(stem, stem)
        for start in range(0, len(inputs), step):
            batch, cases = inputs[start : start + step], emptied(self.scratch / "cases")
            progress.show(f"[{start}/{len(inputs)}] answering {self._name(batch[0][0])}")
            links = [cases / f"{index}.in" for index in range(len(batch))]
            for link, (path, _) in zip(links, batch, strict=True):
                link.symlink_to(self.made.get(path, path))
            if options.interactor:
                self._require_accepted(reference, links, [path for path, _ in batch])
                continue
            answers = outputs_of(
                reference, links, self.scratch / "answers", options.for_reference()
            )
            for (path, wanted), answer in zip(batch, answers, strict=True):
                if answer.fault:
                    raise UserError(f"{self._name(path)}: the reference {answer.fault}")
                if wanted:
                    self._keep(_answer_path(path), answer.path)

    def write(self) -> tuple[list[Path], list[Path]]:
        """Return the files that changed, and those that were removed."""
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

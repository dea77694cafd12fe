"""Writing a problem's generated tests and its missing answers, and never over a person's own."""

import hashlib
import json
import re
import shutil
from pathlib import Path

from cardjudge.build import cores
from cardjudge.cli import Progress, UserError, shown
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.programs import command_for_tool
from cardjudge.judging import list_tests, run_judge, settings_for
from cardjudge.new_tests import folder_for_tests
from cardjudge.problems import Problem
from cardjudge.running.helpers import capture, emptied, generate, named_files
from cardjudge.running.task import with_compiled_jury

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

    def _command(self, stem: str, role: str) -> list[str]:
        if not (source := self.problem.source(stem)):
            raise UserError(
                f"{shown(self.problem.folder)} has no {role}; expected {stem}.py or the like"
            )
        return command_for_tool(source, role, self.build)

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
        command = self._command("generate", "generator") if recipes else []
        for start in range(0, len(recipes), step):
            batch = recipes[start : start + step]
            progress.show(f"[{start}/{len(recipes)}] generating {batch[0][0]}")
            made = generate(command, [arguments for _, arguments in batch] * 2, self.scratch, {})
            for (name, arguments), first, again in zip(
                batch, made, made[len(batch) :], strict=False
            ):
                if first.failed:
                    raise UserError(
                        f"{name}: with the arguments '{arguments}' the generator {first.cause()}"
                    )
                if _digest(first.output) != _digest(again.output):
                    raise UserError(
                        f"{name}: the generator gave two different inputs for '{arguments}'; it "
                        "must take its seed from its arguments"
                    )
                self._keep(self.folder / f"{name}.in", first.output)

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

    def make_answers(self, progress: Progress) -> None:
        inputs, step = self._inputs_to_answer(), 2 * cores()
        talks_alone = self.problem.interactor and not self.problem.source("reference")
        stem = "solution" if talks_alone else "reference"
        command = self._command(stem, stem) if inputs else []
        settings = settings_for(self.problem, {})
        for start in range(0, len(inputs), step):
            batch, cases = inputs[start : start + step], emptied(self.scratch / "cases")
            progress.show(f"[{start}/{len(inputs)}] answering {self._name(batch[0][0])}")
            links = [cases / f"{index}.in" for index in range(len(batch))]
            for link, (path, _) in zip(links, batch, strict=True):
                link.symlink_to(self.made.get(path, path))
            if self.problem.interactor:  # There is no answer, but the reference must get through.
                results = run_judge(
                    links,
                    command,
                    with_compiled_jury(settings | {"time-limit": "60"}, self.build.include),
                )
                for (path, _), result in zip(batch, results, strict=True):
                    if result.verdict != "AC":
                        raise UserError(
                            f"{self._name(path)}: the reference gets {result.verdict}: "
                            f"{result.message}"
                        )
                continue
            for (path, wanted), made in zip(
                batch,
                capture(command, links, self.scratch / "answers", named_files(settings)),
                strict=True,
            ):
                if made.failed:
                    raise UserError(f"{self._name(path)}: the reference {made.cause()}")
                if wanted:
                    self._keep(_answer_path(path), made.output)

    def write(self) -> tuple[list[Path], list[Path]]:
        """Return the files that changed, and those that were removed."""
        removed = self.outdated()
        changed = [
            path
            for path, made in self.made.items()
            if not path.exists() or _digest(path) != _digest(made)
        ]
        for path in removed:
            path.unlink()
            del self.record[self._name(path)]
        try:
            for path, made in self.made.items():
                if path in changed:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    Path(shutil.move(made, path.with_name(".generating"))).replace(path)
                self.record[self._name(path)] = _digest(path)
        finally:
            if self.made or removed:
                (self.folder / _RECORD).write_text(
                    json.dumps(self.record, indent=1, sort_keys=True) + "\n"
                )
        return changed, removed

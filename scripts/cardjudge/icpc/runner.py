"""Running a program on a package's tests, with its validators and their arguments."""

import shlex
import shutil
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, shown
from cardjudge.compiling.compiler import must_compile
from cardjudge.icpc.package import Package, PackageTest, default_validator_settings
from cardjudge.icpc.sources import Runnable, UnsupportedProgramError, prepare
from cardjudge.judging import Settings, TestResult, list_tests, run_judge

_FEEDBACK_FILES = ("judgemessage.txt", "score.txt", "score_multiplier.txt")


class Outcome(NamedTuple):
    """Both by the tests' names."""

    results: dict[str, TestResult]
    feedback: dict[str, dict[str, str]]


def batches(
    tests: Iterable[PackageTest], key: Callable[[PackageTest], Hashable]
) -> list[list[PackageTest]]:
    """Tests with the same key can share one call of the judge."""
    grouped = defaultdict(list)
    for test in tests:
        grouped[key(test)].append(test)
    return list(grouped.values())


def with_files(settings: Settings, *files: str) -> Settings:
    earlier = settings.get("copy", [])
    assert isinstance(earlier, list), "the option may be repeated"
    return settings | {"copy": [*earlier, *files]}


def judge_batch(
    tests: list[PackageTest], command: list[str], settings: Settings, *, show: bool = False
) -> dict[str, TestResult]:
    names = {shown(test.input): test.name for test in tests}
    inputs = [test.input for test in tests]
    results = run_judge(inputs, command, settings, show=show)
    return {
        names[shown(test.input)]: result
        for test, result in zip(list_tests(inputs), results, strict=False)
    }


def _validator_script(validators: list[Runnable], kept: Path) -> str:
    """Each runs in a copy of its files, beside the feedback folder $3, which is then kept."""
    steps = []
    for number, (command, files) in enumerate(validators):
        source = shlex.quote(f"{files}/." if files.is_dir() else str(files))
        folder = f'"$3../work{number}"'
        # The judge leaves the output there, where a second validator can read it again.
        again = ' <"$3../output"' * (number > 0)
        steps.append(
            f"cp -RL {source} {folder}{'' if files.is_dir() else '/'} && cd {folder} && "
            f'{shlex.join(command)} "$@"{again}; s=$?'
        )
        steps[-1] = f"mkdir {folder} && {steps[-1]}"
    keep = f'{shlex.quote(str(kept))}"$1"'
    ending = (
        f'for f in "$3"*.txt; do [ -f "$f" ] && mkdir -p {keep} && cp "$f" {keep}; done; exit $s'
    )
    return "\n".join(
        [steps[0], *(f"if [ $s = 42 ]; then {step}; fi" for step in steps[1:]), ending]
    )


class Runner:
    def __init__(self, package: Package, overrides: Settings, scratch: Path) -> None:
        self.package, self.scratch = package, scratch
        self.settings = package.limits() | overrides
        self.kept = scratch / "feedback"
        if package.validators:
            script = scratch / "validate.sh"
            script.write_text(
                _validator_script(list(map(self._validator, package.validators)), self.kept)
            )
            role = "interactor" if "interactive" in package.kinds else "checker"
            self.settings |= {role: shlex.join(["sh", str(script)]), "protocol": "icpc"}

    def _validator(self, program: Path) -> Runnable:
        try:
            with must_compile(f"the output validator {shown(program)}"):
                return prepare(program, self.scratch)
        except UnsupportedProgramError as reason:
            raise UserError(
                f"{shown(program)}: cannot run this output validator: {reason}"
            ) from None

    def batches(self, tests: Iterable[PackageTest]) -> list[list[PackageTest]]:
        return batches(
            tests, lambda test: (self.package.output_arguments(test), test.arguments, test.files)
        )

    def run(
        self,
        command: list[str],
        settings: Settings,
        tests: list[PackageTest],
        *,
        show: bool = False,
    ) -> Outcome:
        shutil.rmtree(self.kept, ignore_errors=True)
        results: dict[str, TestResult] = {}
        for batch in self.batches(tests):
            first, arguments = batch[0], self.package.output_arguments(batch[0])
            own: Settings = {"checker-arg": list(arguments)}
            if not self.package.validators:
                own = default_validator_settings(arguments, self.package.root)
            results |= judge_batch(
                batch,
                [*command, *first.arguments],
                with_files(settings | own, *first.files),
                show=show,
            )
        feedback = {}
        for test in tests:
            # The judge makes the input's path whole just as this does.
            folder = Path(f"{self.kept}{Path.cwd() / shown(test.input)}")
            files = filter(Path.is_file, (folder / name for name in _FEEDBACK_FILES))
            feedback[test.name] = {path.name: path.read_text(errors="replace") for path in files}
        return Outcome(results, feedback)

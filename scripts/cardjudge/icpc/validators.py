"""Builds and runs the input and output validators that come with a package."""

import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Program, Result, Run
from cardjudge.base.options import Checker
from cardjudge.compile.build import Build
from cardjudge.compile.program import helper_build, must_compile
from cardjudge.icpc.package import Package
from cardjudge.icpc.sources import UnsupportedProgramError, build_packaged, entries_of
from cardjudge.judging.evaluate import judge_program

_VALID = 42


def _script_for(validators: Sequence[Program]) -> str:
    """Return a shell script that runs the validators in turn, and accepts only if all accept.

    Each validator runs in a copy of its files, next to the feedback directory ($3).
    """
    lines = []
    for number, validator in enumerate(validators):
        [files] = validator.files
        source = shlex.quote(f"{files}/." if files.is_dir() else str(files))
        folder = f'"$3../work{number}"'
        lines.append(f"mkdir {folder} && cp -RL {source} {folder} && cd {folder} || exit 1")
        # The first validator consumes stdin, so the others read the judge's copy of the output.
        again = ' <"$3../output"' if number > 0 else ""
        lines.append(f'{shlex.join(validator.command)} "$@"{again}')
        lines.append(f"status=$?; [ $status = {_VALID} ] || exit $status")
    return "\n".join([*lines, f"exit {_VALID}"])


def with_output_validators(package: Package, build: Build, scratch: Path) -> Package:
    validators = []
    for path in package.validators:
        try:
            with must_compile(f"the output validator {shown(path)}"):
                validators.append(build_packaged(path, helper_build(build), scratch))
        except UnsupportedProgramError as reason:
            raise UserError(f"{shown(path)}: cannot run this output validator: {reason}") from None
    if not validators:
        return package
    (script := scratch / "validate.sh").write_text(_script_for(validators))
    role = "interactor" if "interactive" in package.kinds else "checker"
    checker = Checker(command=shlex.join(["sh", str(script)]))
    return package.changed({role: checker, "protocol": "icpc"})


def input_validators(package: Package) -> list[Path]:
    folders = (package.root / "input_validators", package.root / "input_format_validators")
    paths = [path for folder in folders for path in entries_of(folder)]
    return [path for path in paths if path.suffix not in (".h", ".hpp", ".md")]


def _rejection_message(result: Result, saved: Path) -> str:
    """Describe a rejected input, quoting the end of the validator's stdout and stderr."""
    texts = [path.read_text(errors="replace") for path in saved.rglob("*.output")]
    said = " ".join(" ".join([*texts, result.stderr]).split())[-400:]
    return f"it does not exit with {_VALID} on {result.name}: {said or 'it printed nothing'}"


def validate_inputs(package: Package, path: Path, build: Build, scratch: Path) -> Run:
    """Run the input validator at `path` on every test. `mismatch` describes the first rejection.

    Raises UnsupportedProgramError if the validator cannot be run here.
    """
    name, problem = str(path.relative_to(package.root)), package.problem
    with must_compile(name):
        validator = build_packaged(path, helper_build(build), scratch)
    tests = [
        test._replace(
            arguments=(*package.input_arguments(test, path.stem), *test.arguments), changes=()
        )
        for test in problem.tests
    ]
    options = problem.options.for_helper()._replace(strip_prefix=problem.options.strip_prefix)
    problem = problem._replace(options=options, tests=tests)
    run = judge_program(problem, validator, name)
    results = {
        test: result._replace(verdict="AC", message="")
        if result.exit_code == _VALID
        else result._replace(verdict="WA")
        for test, result in run.results.items()
    }
    for test in tests:
        if results[test.name].verdict != "AC":  # Run it again, to capture its output.
            saved = Path(tempfile.mkdtemp(dir=scratch))
            alone = problem._replace(tests=[test]).changed({"save_output": saved})
            refusal = _rejection_message(judge_program(alone, validator).results[test.name], saved)
            return run._replace(results=results, mismatch=refusal)
    return run._replace(results=results, mismatch="")

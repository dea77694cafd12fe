"""A package's own input and output validators."""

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
    """Each runs in a copy of its files, beside the feedback folder $3. All must accept."""
    lines = []
    for number, validator in enumerate(validators):
        [files] = validator.files
        source = shlex.quote(f"{files}/." if files.is_dir() else str(files))
        folder = f'"$3../work{number}"'
        lines.append(f"mkdir {folder} && cp -RL {source} {folder} && cd {folder} || exit 1")
        # The judge leaves the output there, where a later validator can read it again.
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


def _refusal(result: Result, saved: Path) -> str:
    """With the validator's own words, which it may print to either stream."""
    texts = [path.read_text(errors="replace") for path in saved.rglob("*.output")]
    said = " ".join(" ".join([*texts, result.stderr]).split())[-400:]
    return f"it does not exit with {_VALID} on {result.name}: {said or 'it printed nothing'}"


def validate_inputs(package: Package, path: Path, build: Build, scratch: Path) -> Run:
    """Raises UnsupportedProgramError."""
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
        if results[test.name].verdict != "AC":  # Once more, to keep what it prints.
            saved = Path(tempfile.mkdtemp(dir=scratch))
            alone = problem._replace(tests=[test]).changed({"save_output": saved})
            refusal = _refusal(judge_program(alone, validator).results[test.name], saved)
            return run._replace(results=results, mismatch=refusal)
    return run._replace(results=results, mismatch="")

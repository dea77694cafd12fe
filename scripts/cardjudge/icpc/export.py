"""The files of a problem's ICPC package."""

import math
import uuid
from pathlib import Path

from cardjudge.bundling import cpp, python, short
from cardjudge.cli import UserError, shown
from cardjudge.icpc.statement import markdown_statement, tex_statement
from cardjudge.problems import Problem
from cardjudge.toolchain import import_yaml

# Contest systems know a problem by its uuid, so this must never change.
_UUID_NAMESPACE = uuid.UUID("6c1f0f5e-52b7-4c0b-9a43-7d3be1a8c2d9")
_FOLDERS = {
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RE": "run_time_error",
    "MLE": "run_time_error",
}

Files = dict[str, bytes]


def _yaml(content: dict[str, object]) -> bytes:
    text: str = import_yaml().safe_dump(content, allow_unicode=True, sort_keys=False)
    return text.encode()


def _validator_arguments(problem: Problem) -> list[str]:
    arguments = ["case_sensitive"]
    if problem.compare == "exact":
        arguments.append("space_change_sensitive")
    if problem.float_tolerance is not None:
        arguments += ["float_tolerance", str(problem.float_tolerance)]
    return arguments


def _description(problem: Problem, *, legacy: bool) -> Files:
    identity = {"name": problem.title, "uuid": str(uuid.uuid5(_UUID_NAMESPACE, problem.name))}
    arguments = _validator_arguments(problem)
    if legacy:
        rules = {"validator_flags": " ".join(arguments), "limits": {"memory": problem.memory_limit}}
        return {
            "problem.yaml": _yaml({**identity, **rules}),
            "problem_statement/problem.en.tex": tex_statement(problem).encode(),
            # The legacy format has no time limit of its own; DOMjudge reads it here.
            ".timelimit": f"{problem.time_limit:g}\n".encode(),
        }
    limits = {"time_limit": float(problem.time_limit), "memory": problem.memory_limit}
    if problem.time_limit != math.floor(problem.time_limit):
        limits["time_resolution"] = problem.time_limit  # The limit must be a multiple of it.
    version = {"problem_format_version": "2025-09", "type": "pass-fail"}
    group = _yaml({"output_validator_args": arguments})
    return {
        "problem.yaml": _yaml({**version, **identity, "limits": limits}),
        "statement/problem.en.md": markdown_statement(problem).encode(),
        "data/sample/test_group.yaml": group,
        "data/secret/test_group.yaml": group,
    }


def _tests(problem: Problem) -> Files:
    files = {}
    for path in problem.plain_inputs():
        name = path.relative_to(problem.testdata).with_suffix("").as_posix()
        group = "sample" if name.startswith("sample") else "secret"
        files[f"data/{group}/{name}.in"] = path.read_bytes()
        files[f"data/{group}/{name}.ans"] = path.with_suffix(".ans").read_bytes()
    if not any(name.startswith("data/secret/") for name in files):
        raise UserError(f"{shown(problem.testdata)}: a package needs a test besides the samples")
    return files


def _programs(problem: Problem) -> Files:
    as_validator = 'import sys\nsys.argv.append("--validate")\n'
    files = {
        "input_validators/validate.py": python.bundle(
            problem.folder / "reference.py", as_validator
        ),
        f"submissions/accepted/{problem.name}.cpp": cpp.bundle(problem.program_source),
    }
    if problem.solution.exists() and problem.solution != problem.program_source:
        files[f"submissions/accepted/{problem.name}_short.cpp"] = short.bundle(problem.solution)
    for path, verdict in problem.wrong_solutions().items():
        bundled = python.bundle(path) if path.suffix == ".py" else cpp.bundle(path)
        files[f"submissions/{_FOLDERS[verdict]}/{path.name}"] = bundled
    return files


def export(problem: Problem, folder: Path, *, legacy: bool) -> None:
    """Nothing is written until every file has been made."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"will not write over {shown(folder)}; expected a new or empty folder")
    files = _description(problem, legacy=legacy) | _tests(problem) | _programs(problem)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if content.startswith(b"#!"):
            path.chmod(path.stat().st_mode | 0o111)

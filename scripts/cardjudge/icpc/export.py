"""Writing a problem as an ICPC package, in a folder or a zip."""

import io
import math
import uuid
import zipfile
from collections.abc import Sequence
from pathlib import Path

from cardjudge.cli import UserError, shown
from cardjudge.compiling.build_options import Build
from cardjudge.icpc import exported_programs as programs
from cardjudge.icpc.config import yaml_text
from cardjudge.icpc.exported_data import Layout, is_scoring, validator_arguments
from cardjudge.icpc.exported_programs import Files
from cardjudge.icpc.statement import html_statement, images, markdown_statement, tex_statement
from cardjudge.problems import Problem
from cardjudge.running.solutions import Preparer, judge_source
from cardjudge.running.task import open_task

# Contest systems know a problem by its uuid, so this must never change.
_UUID_NAMESPACE = uuid.UUID("6c1f0f5e-52b7-4c0b-9a43-7d3be1a8c2d9")
_FOLDERS = {
    **dict.fromkeys(("WA", "PC"), "wrong_answer"),
    "TLE": "time_limit_exceeded",
    **dict.fromkeys(("RE", "MLE", "OLE"), "run_time_error"),
}


def _description(problem: Problem, data: Files, *, legacy: bool) -> Files:
    about: dict[str, object] = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(_UUID_NAMESPACE, problem.name)),
    }
    limits: dict[str, object] = {"memory": problem.memory_limit}
    if any(len(text) > 4 << 20 for name, text in data.items() if name.endswith(".ans")):
        limits["output"] = 64  # The judge's, where systems have 8.
    folder = "problem_statement" if legacy else "statement"
    files = {f"{folder}/{name}": content for name, content in images(problem).items()}
    if legacy:
        about |= {"source": problem.url, "source_url": problem.url} if problem.url else {}
        if is_scoring(problem):
            about |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
        if problem.checker or problem.interactor:
            about["validation"] = (
                "custom"
                + " interactive" * bool(problem.interactor)
                + " score" * bool(problem.full_points)
            )
        else:
            about["validator_flags"] = " ".join(validator_arguments(problem))
        return files | {
            "problem.yaml": yaml_text(about | {"limits": limits}),
            f"{folder}/problem.en.tex": tex_statement(problem).encode(),
            # The legacy format has no time limit of its own; DOMjudge reads it here.
            ".timelimit": f"{problem.time_limit:g}\n".encode(),
        }
    about |= {"source": {"name": problem.url, "url": problem.url}} if problem.url else {}
    limits = {"time_limit": float(problem.time_limit), **limits}
    if problem.time_limit != math.floor(problem.time_limit):
        limits["time_resolution"] = problem.time_limit  # The limit must be a multiple of it.
    kind = "scoring" if is_scoring(problem) else "pass-fail"
    version = {
        "problem_format_version": "2025-09",
        "type": [kind, "interactive"] if problem.interactor else kind,
    }
    return files | {
        "problem.yaml": yaml_text({**version, **about, "limits": limits}),
        f"{folder}/problem.en.md": markdown_statement(problem).encode(),
    }


def _wrong_folders(layout: Layout, include: Sequence[Path]) -> tuple[dict[Path, str], Files]:
    """A wrong solution that scores is partially accepted, and only judging it tells."""
    problem, task = layout.problem, layout.task
    folders = {path: _FOLDERS[verdict] for path, verdict in problem.wrong_solutions().items()}
    declared: dict[str, object] = {}
    for path in folders if is_scoring(problem) and (layout.legacy or problem.full_points) else []:
        results = task.by_name(
            judge_source(path, task.judge, task.settings, Preparer(Build(include)), show=False)
        )
        passed = {name for name, result in results.items() if result.verdict == "AC"}
        partly = {name for name, result in results.items() if result.verdict == "PC"}
        accepted = (
            not (passed | partly).isdisjoint(names)
            if group.scoring == "each"
            else passed >= set(names)
            for group, names in layout.groups().items()
        )
        score = sum(task.scheme().scores(results).values())
        if any(accepted) if layout.legacy else partly:
            if layout.legacy and score == task.scheme().most:
                raise UserError(
                    f"the legacy format cannot express {shown(path)}, a wrong solution with "
                    "the full score"
                )
            folders[path] = "partially_accepted"
            declared[f"partially_accepted/{programs.plain_name(path.name)}"] = {
                "score": [max(round(score - 1e-3, 4), 0), round(score + 1e-3, 4)]
            }
    return folders, {
        "submissions/submissions.yaml": yaml_text(declared)
    } if declared and not layout.legacy else {}


def _shown_samples(data: Files) -> list[tuple[str, bytes]]:
    kinds = {".in": "input", ".ans": "output", ".interaction": "conversation"}
    samples = {Path(name): text for name, text in data.items() if name.startswith("data/sample/")}
    talks = {path: text for path, text in samples.items() if path.suffix == ".interaction"}
    return [
        (f"Sample {kinds[path.suffix]}", text)
        for path, text in (talks or samples).items()
        if path.suffix in kinds
    ]


def _files(problem: Problem, include: Sequence[Path], *, legacy: bool, zipped: bool) -> Files:
    for key in ("input_file", "output_file"):
        if getattr(problem, key):
            raise UserError(
                f"a package cannot express {key}: its programs use the standard streams"
            )
    if zipped and problem.interactor and problem.full_points:
        raise UserError(
            "DOMjudge's zip cannot express an interactor with full_points; write a folder"
        )
    with open_task(problem, [], {}, include, compiles_jury=is_scoring(problem)) as task:
        layout = Layout(problem, task, legacy)
        data = layout.files()
        folders, declared = _wrong_folders(layout, include)
    whole_lines = all(text.endswith(b"\n") for name, text in data.items() if name.endswith(".in"))
    files = _description(problem, data, legacy=legacy) | data | declared
    files |= programs.input_validator(problem, include, whole_lines=whole_lines)
    files |= programs.output_validator(problem, include, legacy=legacy)
    files |= programs.submissions(problem, folders, include)
    if zipped:
        files["problem.html"] = html_statement(problem, _shown_samples(data)).encode()
    return files


def _mode(name: str, content: bytes) -> int:
    return 0o755 if content.startswith(b"#!") and not name.startswith("data/") else 0o644


def _write_zip(files: Files, path: Path) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100000 | _mode(name, content)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(packed.getvalue())


def export(problem: Problem, path: Path, include: Sequence[Path] = (), *, legacy: bool) -> None:
    """Nothing is written until every file has been made."""
    zipped = path.suffix.lower() == ".zip"
    if path.exists() and (zipped or not path.is_dir() or any(path.iterdir())):
        raise UserError(
            f"will not write over {shown(path)}; expected a new zip, or a new or empty folder"
        )
    files = _files(problem, include, legacy=legacy or zipped, zipped=zipped)
    if zipped:
        return _write_zip(files, path)
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
        (path / name).chmod((path / name).stat().st_mode | _mode(name, content) & 0o111)
    return None

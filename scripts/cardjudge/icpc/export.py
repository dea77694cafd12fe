"""Writing a problem as an ICPC package, in a folder or a zip."""

import io
import math
import uuid
import zipfile
from collections.abc import Mapping
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import write_files
from cardjudge.base.model import Result
from cardjudge.compile.build import Build
from cardjudge.icpc import exported_programs as programs
from cardjudge.icpc.config import yaml_text
from cardjudge.icpc.exported_data import Layout, validator_arguments
from cardjudge.icpc.exported_programs import Files
from cardjudge.icpc.exported_submissions import exported_submissions
from cardjudge.icpc.statement import html_statement, images, markdown_statement, tex_statement
from cardjudge.judging.evaluate import build_and_judge, with_built_jury
from cardjudge.judging.scoring import scheme_of
from cardjudge.problem.loading import Problem
from cardjudge.problem.manifest import read_manifest

# Contest systems know a problem by its uuid, so this must never change.
_UUID_NAMESPACE = uuid.UUID("6c1f0f5e-52b7-4c0b-9a43-7d3be1a8c2d9")
_FOLDERS = {
    **dict.fromkeys(("WA", "PC"), "wrong_answer"),
    "TLE": "time_limit_exceeded",
    **dict.fromkeys(("RE", "MLE", "OLE"), "run_time_error"),
}


def _metadata_and_statement(layout: Layout, data: Files) -> Files:
    problem, legacy, options = layout.problem, layout.legacy, layout.problem.options
    about: dict[str, object] = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(_UUID_NAMESPACE, problem.name)),
    }
    limits: dict[str, object] = {"memory": options.memory_limit}
    if any(len(text) > 4 << 20 for name, text in data.items() if name.endswith(".ans")):
        limits["output"] = 64  # MiB. This is our judge's default; contest systems default to 8.
    folder = "problem_statement" if legacy else "statement"
    files = {f"{folder}/{name}": content for name, content in images(problem).items()}
    if legacy:
        about |= {"source": problem.url, "source_url": problem.url} if problem.url else {}
        if problem.is_scored:
            about |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
        if options.has_jury:
            validation = "custom interactive" if options.interactor else "custom"
            # DOMjudge ignores the checker if `validation` contains "score", and reads score.txt
            # even without that word.
            is_scoring = options.full_points and not layout.for_domjudge
            about["validation"] = f"{validation} score" if is_scoring else validation
        else:
            about["validator_flags"] = " ".join(validator_arguments(problem))
        return files | {
            "problem.yaml": yaml_text(about | {"limits": limits}),
            f"{folder}/problem.en.tex": tex_statement(problem).encode(),
            # The legacy problem.yaml has no time limit; DOMjudge reads it from this file.
            ".timelimit": f"{options.time_limit:g}\n".encode(),
        }
    about |= {"source": {"name": problem.url, "url": problem.url}} if problem.url else {}
    limits = {"time_limit": float(options.time_limit), **limits}
    if options.time_limit != math.floor(options.time_limit):
        limits["time_resolution"] = options.time_limit  # The limit must be a multiple of it.
    kind = "scoring" if problem.is_scored else "pass-fail"
    version = {
        "problem_format_version": "2025-09",
        "type": [kind, "interactive"] if options.interactor else kind,
    }
    return files | {
        "problem.yaml": yaml_text({**version, **about, "limits": limits}),
        f"{folder}/problem.en.md": markdown_statement(problem).encode(),
    }


def _is_partly_accepted(layout: Layout, results: Mapping[str, Result]) -> bool:
    passed = {name for name, result in results.items() if result.verdict == "AC"}
    partly = {name for name, result in results.items() if result.verdict == "PC"}
    if not layout.legacy:
        return bool(partly)
    return any(
        not (passed | partly).isdisjoint(names) if group.scoring == "each" else passed >= set(names)
        for group, names in layout.groups().items()
    )


def _classify_wrong_solutions(
    layout: Layout, build: Build
) -> tuple[dict[Path, str], dict[Path, float]]:
    """Return each wrong solution's folder, and the partial solutions' scores.

    A wrong solution that earns points may belong in partially_accepted/. The only way to find out
    is to judge it.
    """
    problem = layout.problem
    folders = {path: _FOLDERS[verdict] for path, verdict in problem.wrong_solutions().items()}
    if not problem.is_scored or not (layout.legacy or problem.options.full_points):
        return folders, {}
    problem, scheme, scores = with_built_jury(problem, build), scheme_of(problem), {}
    for path in folders:
        results = build_and_judge(problem, [path], build).results
        score = sum(scheme.scores(results).values())
        if not _is_partly_accepted(layout, results):
            continue
        if layout.legacy and score == scheme.most:
            raise UserError(
                f"the legacy format cannot express {shown(path)}, a wrong solution with the full "
                "score"
            )
        folders[path] = "partially_accepted"
        scores[path] = score
    return folders, scores


def _declared_scores(scores: dict[str, float]) -> Files:
    table: dict[str, object] = {
        name: {"score": [max(round(score - 1e-3, 4), 0), round(score + 1e-3, 4)]}
        for name, score in scores.items()
    }
    return {"submissions/submissions.yaml": yaml_text(table)} if table else {}


def _shown_samples(data: Files) -> list[tuple[str, bytes]]:
    kinds = {".in": "input", ".ans": "output", ".interaction": "conversation"}
    samples = {Path(name): text for name, text in data.items() if name.startswith("data/sample/")}
    talks = {path: text for path, text in samples.items() if path.suffix == ".interaction"}
    return [
        (f"Sample {kinds[path.suffix]}", text)
        for path, text in (talks or samples).items()
        if path.suffix in kinds
    ]


def _files(problem: Problem, build: Build, *, legacy: bool, for_domjudge: bool) -> Files:
    manifest = problem.folder / "problem.toml"
    if not read_manifest(manifest).title:
        raise UserError(f'{shown(manifest)}: a package needs a title, such as title = "Circles"')
    problem.require_interactor()
    for key in ("input_file", "output_file"):
        if getattr(problem.options, key):
            raise UserError(
                f"a package cannot express {key}: its programs use the standard streams"
            )
    if for_domjudge and problem.options.interactor and problem.options.full_points:
        raise UserError(
            "DOMjudge's zip cannot express an interactor with full_points; write a folder"
        )
    layout, include = Layout(problem.with_tests(), legacy, for_domjudge), build.include
    data = layout.files()
    folders, scores = _classify_wrong_solutions(layout, build)
    whole_lines = all(text.endswith(b"\n") for name, text in data.items() if name.endswith(".in"))
    files = _metadata_and_statement(layout, data) | data
    files |= programs.input_validator(problem, include, whole_lines=whole_lines)
    files |= programs.output_validator(problem, include, legacy=legacy)
    submissions, names = exported_submissions(problem, folders, build)
    files |= submissions
    if not legacy:
        files |= _declared_scores({names[path]: score for path, score in scores.items()})
    if for_domjudge:
        files["problem.html"] = html_statement(problem, _shown_samples(data)).encode()
    return files


def _is_script(name: str, content: bytes) -> bool:
    return content.startswith(b"#!") and not name.startswith("data/")


def _zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # DOMjudge finds a multi-file submission only if the zip has an entry for its directory.
        for folder in sorted({up for name in files for up in Path(name).parents[:-1]}):
            member = zipfile.ZipInfo(f"{folder}/")
            member.external_attr = 0o40755 << 16
            archive.writestr(member, b"")
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if _is_script(name, content) else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def export(problem: Problem, path: Path, build: Build, *, legacy: bool) -> None:
    zipped = path.suffix.lower() == ".zip"
    if path.exists() and (zipped or not path.is_dir() or any(path.iterdir())):
        raise UserError(
            f"will not write over {shown(path)}; expected a new zip, or a new or empty folder"
        )
    files = _files(problem, build, legacy=legacy or zipped, for_domjudge=zipped and not legacy)
    if zipped:
        write_files({path: _zipped(files)})
    else:
        scripts = {path / name for name, content in files.items() if _is_script(name, content)}
        write_files({path / name: content for name, content in files.items()}, executable=scripts)

"""The solutions of an exported package, under the names that Kattis and DOMjudge can run."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import MissingToolError, UserError
from cardjudge.base.files import numbered
from cardjudge.compile import jvm
from cardjudge.compile.build import Build
from cardjudge.compile.languages import BUILT_IN, language_of
from cardjudge.compile.program import build_helper
from cardjudge.compile.staging import dependencies_of
from cardjudge.icpc.exported_programs import Files, self_contained_source
from cardjudge.problem.loading import Problem

# Kattis runs the class that is named after the file, in the default package. So package
# declarations and Kotlin's @file:JvmName are removed.
_PACKAGE_OR_CLASS_NAME = re.compile(
    rb"(?m)^[ \t]*(?:package\s+[\w.]+[ \t]*;?|@file:JvmName\(.*?\))"
)


def _java_class(source: Path, build: Build) -> str:
    public = jvm.public_class(source)
    with suppress(MissingToolError):
        started = build_helper(source, f"solution {shown(source)}", build).command[-1]
        name = started.rpartition(".")[2]
        if "$" in name or public not in (None, name):
            raise UserError(
                f"{shown(source)}: Kattis starts the file's public class, so move main from "
                f"{name} to there"
            )
        return name
    return public or "Main"


def _path_suffix_and_text(source: Path, build: Build) -> tuple[str, bytes]:
    """Return the end of the submission's path, such as ".cpp" or "/Main.kt", and its content."""
    language = language_of(source)
    text = self_contained_source(source, build.include).removeprefix(b"\xef\xbb\xbf")
    if not language or language.name not in BUILT_IN or source.suffix == ".mjs":
        return source.suffix, text
    if language.family in ("java", "kotlin"):
        name = f"{_java_class(source, build)}.java" if language.name == "java" else "Main.kt"
        return f"/{name}", _PACKAGE_OR_CLASS_NAME.sub(b"", text)
    if language.family in ("rust", "script"):
        for module in filter(Path.is_file, dependencies_of(source)):
            raise UserError(f"{shown(source)}: a package cannot hold its module {shown(module)}")
    return BUILT_IN[language.name].endings[0], text


def _usable_stem(stem: str) -> str:
    """Return a file name, without extension, that works in every language.

    rustc derives the crate name from it, Go skips files named *_test or _*, and Python would import
    the file in place of a standard module with the same name.
    """
    stem = re.sub(r"[^a-zA-Z0-9_]", "_", stem)[:200]
    is_taken = stem in sys.stdlib_module_names or stem.endswith("_test") or stem.startswith("_")
    return f"a_{stem}_solution" if is_taken else stem


def exported_submissions(
    problem: Problem, folders: dict[Path, str], build: Build
) -> tuple[Files, dict[Path, str]]:
    """Return the files of submissions/, and each source's path relative to submissions/.

    `folders` maps each wrong solution to its folder, such as "wrong_answer".
    """
    right = {problem.solution: f"{problem.name}_solution", problem.program_source: problem.name}
    places = {
        source: f"accepted/{_usable_stem(stem)}"
        for source, stem in reversed(right.items())
        if source.exists() or source == problem.program_source
    }
    places |= {
        source: f"{folder}/{_usable_stem(source.stem)}" for source, folder in folders.items()
    }
    files, names, taken = {}, {}, set()
    for source, place in places.items():
        taken.add(free := next(each for each in numbered(place) if each not in taken))
        rest, text = _path_suffix_and_text(source, build)
        files[f"submissions/{free}{rest}"] = text
        names[source] = free + rest.partition("/")[0]
    return files, names

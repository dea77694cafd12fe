"""Which of a student's files are the program. Between two real candidates it never guesses."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cardjudge.compile.entry_points import (
    Source,
    could_start,
    names_used_by,
    read_source,
    starts_among,
)
from cardjudge.compile.languages import HEADER_ENDINGS, language_of
from cardjudge.mark.handin import HandInError

MOST_SOURCE_MEBIBYTES = 8
LIBRARY_FOLDERS = {"node_modules", "vendor"}
OUTPUT_FOLDERS = {"build", "dist", "out", "target"}
_SIDE_FOLDERS = {
    *OUTPUT_FOLDERS,
    *("benches", "coverage", "doc", "docs", "examples", "html", "htmlcov", "javadoc", "scratches"),
}
# Editors' scratch files, and scripts for build tools.
_SIDE_FILE = re.compile(
    r"tempCodeRunnerFile\..*|[Ss]cratch(_\d+)?\..*|.*\.config\.[cm]?js"
    r"|build\.rs|setup\.py|conftest\.py|noxfile\.py|(module|package)-info\.java"
)
_EDITORS_SAMPLE = re.compile(r"print_hi\('PyCharm'\)|(?i:hello,? world|hello and welcome)")
_TEST_NAME = re.compile(r"(?:^|[/_. -])(?i:test|spec\b|unittest|stress)|[a-z0-9]Test")
_TEST_LIBRARY = re.compile(
    r"(?:import|from|include|require)\b.*"
    r"\b(?:unittest|pytest|junit|gtest|catch2?|doctest\.h|node:test|kotlin\.test)\b"
)
_READS_INPUT = re.compile(
    r"\binput\s*\(|(?i:stdin)|\bcin\b|scanf|System\.in|\bread(?:ln|Line)|Scan"
)
_PROJECT_FILE = re.compile(r"CMakeLists\.txt|package\.json|.*\.(?:vcxproj|cbp)")


def read_sources(files: Mapping[str, Path]) -> list[Source]:
    """With the headers, and without other people's libraries and hidden files."""
    paths = [
        path
        for path in map(Path, files)
        if (language_of(path) or path.suffix.lower() in HEADER_ENDINGS)
        and LIBRARY_FOLDERS.isdisjoint(path.parts)
        and (not path.name.startswith(".") or len(files) == 1)
    ]
    if sum(files[str(path)].stat().st_size for path in paths) > MOST_SOURCE_MEBIBYTES << 20:
        raise HandInError(f"The sources come to more than {MOST_SOURCE_MEBIBYTES} MiB.")
    return [read_source(path, files[str(path)]) for path in paths]


def _is_test(source: Source, *, another_reads_input: bool) -> bool:
    """A name is not enough: test.py or PrimeTest.java may well be the program."""
    reads_input = bool(_READS_INPUT.search(source.text))
    uses_library = bool(_TEST_LIBRARY.search(source.text))
    if _TEST_NAME.search(str(source.path)):
        return uses_library or not reads_input or another_reads_input
    return uses_library and not reads_input


def _is_untouched_sample(source: Source) -> bool:
    """What an editor puts in a new project. One that calls on other files is not."""
    return (
        bool(_EDITORS_SAMPLE.search(source.text))
        and not _READS_INPUT.search(source.text)
        and not re.search(r'(?m)^(?:import|from|mod|use|#include ")', source.text)
    )


def _is_by_the_side(source: Source) -> bool:
    in_side_folder = not _SIDE_FOLDERS.isdisjoint(source.path.parent.parts)
    return in_side_folder or bool(_SIDE_FILE.fullmatch(source.path.name))


def work_among(sources: Sequence[Source]) -> list[Source]:
    """Without tests, scratch files, samples and build scripts."""
    kept = [each for each in sources if not _is_by_the_side(each)]
    another_reads_input = any(
        _READS_INPUT.search(each.text) and could_start(each)
        for each in kept
        if not _TEST_NAME.search(str(each.path))
    )
    return [
        each
        for each in kept
        if not _is_test(each, another_reads_input=another_reads_input)
        and not _is_untouched_sample(each)
    ]


def without_copies(sources: Sequence[Source]) -> list[Source]:
    """A folder and a zip of it hold the same program, unless they differ in another file."""
    texts = {(each.path.name, each.text) for each in sources if each.text.strip()}
    has_versions = len(texts) > len({name for name, _ in texts})
    kept: dict[tuple[str, str], Source] = {}
    for source in sorted(sources, key=_plainest_first):
        place = str(source.path.parent) if has_versions else ""
        kept.setdefault((place, source.text), source)
    return sorted(kept.values())


def _plainest_first(source: Source) -> tuple[bool, int, int, Path]:
    return _is_by_the_side(source), len(source.path.parts), len(source.path.name), source.path


def project_text(files: Mapping[str, Path]) -> str:
    """Of the files in which an editor lists a project's sources, without their comments."""
    texts = (
        file.read_text(errors="replace")
        for name, file in files.items()
        if _PROJECT_FILE.fullmatch(Path(name).name) and LIBRARY_FOLDERS.isdisjoint(Path(name).parts)
    )
    return re.sub(r"(?m)^\s*#.*", "", "\n".join(texts))


def _is_listed(source: Source, project: str) -> bool:
    name = re.escape(source.path.name)
    if source.family == "script":
        return bool(re.search(rf'"main"\s*:\s*"(?:[^"]*/)?{name}"', project))
    return source.family == "native" and bool(re.search(rf"(?<![\w.-]){name}(?![\w.])", project))


def candidates_among(sources: Sequence[Source], project: str = "") -> list[Source]:
    """What is only by the side counts where there is nothing else."""
    in_a_language = [each for each in sources if each.family]
    starts = starts_among(work_among(sources)) or starts_among(sources)
    if not starts and len(in_a_language) == 1:
        return in_a_language  # The compiler says best what it lacks.
    return [each for each in starts if _is_listed(each, project)] or starts


def _reached_from(start: Source, sources: Sequence[Source], project: str) -> list[Source]:
    """Each file whose name, without its extension, stands in the project or in one reached."""
    reached = [start]
    words = set(re.findall(r"\w+", project))
    for source in reached:
        words.update(re.findall(r"\w+", source.text))
        reached += [each for each in sources if each.path.stem in words and each not in reached]
    return reached


def choices_of_parts(start: Source, sources: Sequence[Source], project: str) -> list[list[Path]]:
    """What to give the compiler, each with `start` first. The first choice that compiles counts.

    That is all the work; or else the files that it names, so that an abandoned one is no obstacle.
    """
    if start.family in ("python", "script", "rust"):  # These find their own modules.
        return [[start.path]]
    used = names_used_by(sources)

    def is_part(source: Source) -> bool:
        if source.family != start.family or source.path.name == "module-info.java":
            return False
        if start.family == "go":  # Go finds the other packages itself.
            return source.path.parent == start.path.parent and not could_start(source)
        if start.family == "native":  # One that is included is compiled as part of another.
            return source.path.name not in used and not could_start(source)
        return source.path.name in used or not could_start(source)

    groups = [work_among(sources), _reached_from(start, sources, project)]
    if start.family in ("native", "go"):
        groups.append([])
    choices = [
        (start.path, *sorted(each.path for each in group if each != start and is_part(each)))
        for group in groups
    ]
    return list(map(list, dict.fromkeys(choices)))

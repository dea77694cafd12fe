"""Judging people's own source files."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from cardjudge.cli import printable, shown
from cardjudge.judging import Settings, Suite, TestResult, run_judge
from cardjudge.programs import LANGUAGES, CompileError, command_for, command_for_tool

_COMPILER_LINES = 30


def with_compiled_jury(settings: Settings, include_folders: Sequence[Path]) -> Settings:
    """Let --checker and --interactor name a source file as well as a command."""
    compiled = dict(settings)
    for role in ("checker", "interactor"):
        path = Path(str(settings.get(role, "")))
        if path.suffix in LANGUAGES and path.is_file():
            compiled[role] = shlex.join(command_for_tool(path, role, include_folders))
    return compiled


def with_own_output_folder(settings: Settings, source: Path) -> Settings:
    """Keep the saved outputs of several solutions apart."""
    if "save-output" not in settings:
        return settings
    parts = ["__" if part == ".." else part for part in Path(shown(source).lstrip("/")).parts]
    return settings | {"save-output": str(Path(str(settings["save-output"]), *parts))}


def compile_failure(name: str, error: CompileError, *, show: bool) -> Suite:
    lines = str(error).splitlines()[:_COMPILER_LINES]
    if show:
        print(f"CE  {printable(name)}", *(f"    {printable(line)}" for line in lines), sep="\n")
    message = "\n".join(dict.fromkeys([error.first_error(), *lines]))
    return Suite(name, [TestResult("compile", "CE", message=message)])


def judge_source(
    source: Path,
    tests: list[Path],
    settings: Settings,
    include_folders: Sequence[Path],
    *,
    show: bool,
) -> Suite:
    try:
        command = command_for(source, include_folders)
    except CompileError as error:
        return compile_failure(shown(source), error, show=show)
    return Suite(shown(source), run_judge(tests, command, settings, show=show))

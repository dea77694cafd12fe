"""Judging people's own source files."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from cardjudge.cli import Progress, printable, shown
from cardjudge.compiling.programs import (
    LANGUAGES,
    CompileError,
    command_for,
    command_for_class,
    command_for_tool,
)
from cardjudge.judging import Settings, Suite, TestResult
from cardjudge.reporting.formats import table_text

_COMPILER_LINES = 30


class Judge(Protocol):
    """Runs a command on tests that are already chosen."""

    def __call__(
        self, command: list[str], settings: Settings, *, show: bool
    ) -> list[TestResult]: ...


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


def judge_sources(
    sources: list[Path],
    judge: Judge,
    settings: Settings,
    include_folders: Sequence[Path],
    *,
    show: bool,
    driver: Path | None = None,
) -> list[Suite]:
    """One source gets the judge's own report, and several get a table."""

    def judge_one(source: Path, settings: Settings, *, show: bool) -> Suite:
        try:
            command = (
                command_for_class(source, driver, include_folders)
                if driver
                else command_for(source, include_folders)
            )
        except CompileError as error:
            return compile_failure(shown(source), error, show=show)
        return Suite(shown(source), judge(command, settings, show=show))

    if len(sources) == 1:
        return [judge_one(sources[0], settings, show=show)]
    suites = []
    with Progress() as progress:
        for count, source in enumerate(sources, 1):
            progress.show(f"[{count}/{len(sources)}] {source}")
            suites.append(judge_one(source, with_own_output_folder(settings, source), show=False))
    if show:
        print(table_text(suites))
    return suites

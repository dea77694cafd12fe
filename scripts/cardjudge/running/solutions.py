"""Judging people's own source files, one or a class of them."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from cardjudge.cli import Progress, UserError, note, shown
from cardjudge.compiling.build_options import Build
from cardjudge.compiling.compiler import CompileError
from cardjudge.compiling.languages import MissingToolError
from cardjudge.compiling.programs import check_source, compile_program
from cardjudge.judging import Settings, Suite, TestResult, number_in
from cardjudge.reporting.terminal import compile_failure, compiler_text, table_text

_DEBUG_SLOWDOWN = 10


class Judge(Protocol):
    """Runs a command on tests that are already chosen."""

    def __call__(
        self, command: list[str], settings: Settings, *, show: bool
    ) -> list[TestResult]: ...


class Ready(NamedTuple):
    command: list[str]
    settings: Settings


def _for_debugging(settings: Settings) -> Settings:
    """Sanitizers and the checked library take time, and pad every allocation."""
    roomier = {
        "time-limit": _DEBUG_SLOWDOWN * number_in(settings, "time-limit", 2),
        "wall-limit": _DEBUG_SLOWDOWN * number_in(settings, "wall-limit", 0),
        "memory-limit": 3 * number_in(settings, "memory-limit", 256) + 256,
    }
    return settings | {name: f"{value:g}" for name, value in roomier.items() if value}


class Preparer(NamedTuple):
    """From a source to the command and the settings that judge it."""

    build: Build = Build()
    driver: Path | None = None  # The source is a TopCoder class, which this calls.
    confine: Callable[[Path, Settings, Build], Ready] | None = None

    def __call__(self, source: Path, settings: Settings) -> Ready:
        build = self.build._replace(memory_mib=number_in(settings, "memory-limit", 256))
        settings = _for_debugging(settings) if build.debug else settings
        check_source(source, build._replace(language="cpp") if self.driver else build)
        if self.confine:
            return self.confine(source, settings, build)
        if self.driver:
            source, build = (
                self.driver,
                build._replace(flags=[f'-DTOPCODER_CLASS="{source.absolute()}"']),
            )
        program = compile_program([source], build)
        if build.debug and program.warnings:
            print(
                compiler_text(program.warnings.replace(f"{Path.cwd()}/", ""), sys.stderr),
                file=sys.stderr,
            )
        return Ready(program.command, settings)


def with_own_output_folder(settings: Settings, source: Path) -> Settings:
    """Keep the saved outputs of several solutions apart."""
    if "save-output" not in settings:
        return settings
    parts = ["__" if part == ".." else part for part in Path(shown(source).lstrip("/")).parts]
    return settings | {"save-output": str(Path(str(settings["save-output"]), *parts))}


def judge_source(
    source: Path, judge: Judge, settings: Settings, prepare: Preparer, *, show: bool
) -> Suite:
    try:
        command, settings = prepare(source, settings)
    except CompileError as error:
        return compile_failure(shown(source), error, show=show)
    return Suite(shown(source), judge(command, settings, show=show))


def _judge_in_class(source: Path, judge: Judge, settings: Settings, prepare: Preparer) -> Suite:
    """A file that cannot be started costs only its own row."""
    try:
        return judge_source(
            source, judge, with_own_output_folder(settings, source), prepare, show=False
        )
    except MissingToolError as error:
        note(f"{shown(source)}: {error}")
        return Suite(shown(source), [TestResult("compile", "JE", message=str(error))])
    except UserError as error:
        if not str(error).startswith((f"{shown(source)}: ", f"cannot start {source.absolute()}:")):
            raise
        return compile_failure(shown(source), CompileError(f"error: {error}"), show=False)


def judge_sources(
    sources: list[Path],
    judge: Judge,
    settings: Settings,
    prepare: Preparer,
    *,
    show: bool,
    total: int,
) -> list[Suite]:
    """One source gets the judge's own report, and several get a table."""
    if len(sources) == 1:
        return [judge_source(sources[0], judge, settings, prepare, show=show)._replace(total=total)]
    for source in sources:
        if not source.exists():
            raise UserError(f"{shown(source)}: no such file")
    suites = []
    with Progress() as progress:
        for count, source in enumerate(sources, 1):
            progress.show(f"[{count}/{len(sources)}] {source}")
            suites.append(_judge_in_class(source, judge, settings, prepare)._replace(total=total))
    if show:
        print(table_text(suites))
    return suites

"""The one way from sources, in any language and in the sandbox or not, to a Program."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import CompileError, NoProgramError, UserError
from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.base.places import program_path
from cardjudge.compile.build import Build
from cardjudge.compile.by_table import compile_by_table
from cardjudge.compile.languages import (
    BUILT_IN,
    OUT_OF_MEMORY_TEXT,
    Language,
    language_named,
    language_of_all,
    languages,
)
from cardjudge.compile.native import compile_native
from cardjudge.compile.staging import stage_with_its_own
from cardjudge.engine.cmake import build_programs


def _language_for(sources: Sequence[Path], build: Build) -> Language | None:
    """None for a program that runs as it is."""
    first = sources[0]
    if not first.is_file():
        raise NoProgramError(
            f"{shown(first)}: {'not a file' if first.exists() else 'no such file'}"
        )
    if build.language:
        return BUILT_IN[build.language] if build.as_online_judge else language_named(build.language)
    if language := language_of_all(sources):
        return language
    if os.access(first, os.X_OK):
        return None
    endings = ", ".join(each.endings[0] for each in languages().values() if each.endings)
    raise NoProgramError(
        f"{shown(first)}: expected an executable, or a source that ends in {endings}"
    )


def _encoding_fault(source: Path) -> str:
    try:
        source.read_text("utf-8")
    except UnicodeDecodeError:
        return f"{source} is saved in an encoding that is not UTF-8; save it as UTF-8"
    except OSError:
        pass  # The compiler has said so.
    return ""


def build_program(sources: Sequence[Path], build: Build) -> Program:
    """The first source is the one to start, where a language needs to know."""
    language = _language_for(sources, build)
    sources = [source.absolute() for source in sources]
    reads = frozenset(sources)
    if build.sandbox and not build.home:
        copy, home, reads = stage_with_its_own(sources[0], build.sandbox.classmates)
        sources, build = [copy], build._replace(home=home)
    try:
        if not language:
            program = Program([str(sources[0])])
        elif language.family == "native":
            program = compile_native(sources, language, build)
        else:
            program = compile_by_table(sources, language, build)
    except CompileError as error:
        top = build.home or sources[0].parent
        own = [*sources, *sorted(path for path in error.reads if path.is_relative_to(top))]
        place = f"{build.home or Path.cwd()}/"
        fault = next(filter(None, map(_encoding_fault, own)), "").removeprefix(place)
        text = str(error).replace(place, "")
        shorter = CompileError(f"note: {fault}\n{text}" if fault else text)
        shorter.reads, shorter.encoding_fault = error.reads | reads, fault
        raise shorter from None
    return program._replace(
        needs=[*program.needs, build.home] if build.home else program.needs,
        reads=program.reads | reads,
        out_of_memory_text=OUT_OF_MEMORY_TEXT.get(language.family, ()) if language else (),
        debug=build.debug,
        sandbox=build.sandbox,
    )


@contextmanager
def must_compile(name: str) -> Iterator[None]:
    """For a program that is not on trial, such as a generator, a compile error is bad input."""
    try:
        yield
    except CompileError as error:
        raise UserError(f"{name} does not compile: {error.first_error()}") from None


def helper_build(build: Build) -> Build:
    """Of a solution's choices, only the folders of headers hold for the other programs."""
    return Build(build.include, memory_mib=Options().for_helper().memory_limit)


def build_helper(source: Path, role: str, build: Build) -> Program:
    with must_compile(f"the {role}"):
        return build_program([source], helper_build(build))


def our_program(name: str, *arguments: str) -> Program:
    """One of those in build/bin, which CMake builds."""
    build_programs(name)
    return Program([str(program_path(name)), *arguments])

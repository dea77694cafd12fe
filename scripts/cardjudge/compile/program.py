"""Building a Program from sources. Every language starts here, with or without a sandbox."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import CompileError, NoProgramError, UserError
from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.base.places import program_path
from cardjudge.compile.advice import gcc_advice, withheld_file_advice
from cardjudge.compile.build import Build
from cardjudge.compile.by_table import compile_by_table
from cardjudge.compile.languages import (
    OUT_OF_MEMORY_TEXT,
    Language,
    compiler_of,
    language_named,
    language_of_all,
    languages,
    with_standard_flags,
)
from cardjudge.compile.native import compile_native
from cardjudge.compile.staging import Staged, stage_with_dependencies
from cardjudge.engine.cmake import build_programs


def _language_for(sources: Sequence[Path], build: Build) -> Language | None:
    """Return the sources' language, or None if the first file is already an executable."""
    first = sources[0]
    if not first.is_file():
        raise NoProgramError(
            f"{shown(first)}: {'not a file' if first.exists() else 'no such file'}"
        )
    if build.language:
        choose = with_standard_flags if build.as_online_judge else language_named
        return choose(build.language)
    if language := language_of_all(sources):
        return language
    if os.access(first, os.X_OK):
        return None
    endings = ", ".join(each.endings[0] for each in languages().values() if each.endings)
    raise NoProgramError(
        f"{shown(first)}: expected an executable, or a source that ends in {endings}"
    )


def _encoding_message(source: Path) -> str:
    try:
        source.read_text("utf-8")
    except UnicodeDecodeError:
        return f"{source} is saved in an encoding that is not UTF-8; save it as UTF-8"
    except OSError:
        pass  # The compiler has already reported this.
    return ""


def _explained(
    error: CompileError, sources: Sequence[Path], build: Build, staged: Staged | None
) -> CompileError:
    """Return the error with short paths, and with what we know besides the compiler's messages."""
    top = build.home or sources[0].parent
    own_files = [*sources, *sorted(path for path in error.reads if path.is_relative_to(top))]
    prefix = f"{build.home or Path.cwd()}/"
    explained = CompileError(str(error).replace(prefix, ""))
    explained.reads = error.reads | (staged.originals if staged else frozenset(sources))
    explained.own_files = {str(path).removeprefix(prefix): path for path in own_files}
    faults = filter(None, map(_encoding_message, own_files))
    explained.encoding_fault = next(faults, "").removeprefix(prefix)
    explained.advice = withheld_file_advice(error.first_error(), staged) if staged else ""
    return explained


def build_program(sources: Sequence[Path], build: Build) -> Program:
    """Build the sources, or raise CompileError. The first source is the entry point, if needed."""
    language = _language_for(sources, build)
    sources = [source.absolute() for source in sources]
    reads, staged = frozenset(sources), None
    if build.sandbox and not build.home:
        staged = stage_with_dependencies(sources[0], build.sandbox.classmates)
        sources, reads, build = [staged.source], staged.originals, build._replace(home=staged.home)
    try:
        if not language:
            program = Program([str(sources[0])])
        elif language.family == "native":
            program = compile_native(sources, language, build)
        else:
            program = compile_by_table(sources, language, build)
    except CompileError as error:
        explained = _explained(error, sources, build, staged)
        if language and (language.family, language.name) == ("native", "cpp"):
            explained.advice = explained.advice or gcc_advice(compiler_of(language))
        raise explained from None
    return program._replace(
        needs=[*program.needs, build.home] if build.home else program.needs,
        reads=program.reads | reads,
        out_of_memory_text=OUT_OF_MEMORY_TEXT.get(language.family, ()) if language else (),
        debug=build.debug,
        sandbox=build.sandbox,
    )


@contextmanager
def must_compile(name: str) -> Iterator[None]:
    """Turn a CompileError into a UserError that starts with `name`.

    Use this for a helper such as a generator, whose compile error is bad input and not a verdict.
    """
    try:
        yield
    except CompileError as error:
        raise UserError(f"{name} does not compile: {error.summary()}") from None


def helper_build(build: Build) -> Build:
    """Return the build settings for a helper. It inherits only a solution's include directories."""
    return Build(build.include, memory_mib=Options().for_helper().memory_limit)


def build_helper(source: Path, role: str, build: Build) -> Program:
    with must_compile(f"the {role}"):
        return build_program([source], helper_build(build))


def build_our_program(name: str, *arguments: str) -> Program:
    """Build one of the programs in build/bin with CMake, and return it with these arguments."""
    build_programs(name)
    return Program([str(program_path(name)), *arguments])

"""Turning sources in any language of the table into a command."""

import os
import re
import sys
from pathlib import Path

from cardjudge.build import stamp_of
from cardjudge.cli import UserError, shown
from cardjudge.compiling import jvm
from cardjudge.compiling.build_options import Build, Program
from cardjudge.compiling.cache import Inputs, cached, files_read
from cardjudge.compiling.compiler import CompileError, must_compile, prerequisites
from cardjudge.compiling.languages import (
    Language,
    Words,
    compiler_of,
    filled,
    find_tool,
    language_named,
    language_of,
    languages,
)
from cardjudge.compiling.native import compile_native

# Starts a script with its own folder last in the search for modules, where Python puts it first.
_STANDARD_LIBRARY_FIRST = (
    "import os, sys; del sys.argv[0]; __file__ = sys.argv[0];"
    "sys.path[:] = [*filter(None, sys.path), os.path.dirname(__file__)]; del os, sys;"
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
_USUAL = Build()


def check_source(path: Path, build: Build = _USUAL) -> None:
    if not path.is_file():
        raise UserError(f"{shown(path)}: {'not a file' if path.exists() else 'no such file'}")
    if not (build.language or language_of(path) or os.access(path, os.X_OK)):
        endings = ", ".join(each.endings[0] for each in languages().values() if each.endings)
        raise UserError(
            f"{shown(path)}: expected an executable, or a source that ends in {endings}"
        )


def _python_main(source: Path, build: Build) -> Words:
    """A classmate's heapq.py beside the source must not hide the standard library's."""
    beside = (name.partition(".")[0] for name in os.listdir(source.parent))
    modules = [source.stem] if build.home else beside
    shadowed = not sys.stdlib_module_names.isdisjoint(modules)
    return ["-c", _STANDARD_LIBRARY_FIRST, str(source)] if shadowed else [str(source)]


def _copies(sources: list[Path], language: Language, folder: Path) -> list[Path]:
    """For a compiler that minds what a file is called. With copies, it also reads nothing else."""
    copies = []
    for number, source in enumerate(sources):
        name = f"{number}/{source.stem}.kt" if language.family == "kotlin" else f"source{number}.go"
        if language.family == "java":
            name = f"{number}/{jvm.public_class(source) or 'Source'}.java"
        copies.append(folder / name)
        copies[-1].parent.mkdir(parents=True, exist_ok=True)
        copies[-1].write_bytes(source.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    return copies


def _rust_inputs(rules: str) -> Inputs:
    files = prerequisites(rules.partition("\n")[0])
    # A module may be NAME.rs or NAME/mod.rs, and rustc refuses both at once.
    twins = [
        re.sub(r"/mod/mod\.rs$", ".rs", path.removesuffix(".rs") + "/mod.rs") for path in files
    ]
    return Inputs([*files, *twins], complete="# env-dep:" not in rules)


def _compile_by_table(sources: list[Path], language: Language, build: Build) -> Program:
    family, memory = language.family, max(int(build.memory_mib), 16)
    values: dict[str, Words] = {
        "tool": compiler_of(language),
        "flags": language.flags,
        "mode": language.debug if build.debug else language.release,
        "source": [str(sources[0])],
        "sources": list(map(str, sources)),
        "memory": [str(memory)],
        "stack": [str(min(memory, 1024))],  # The most that Java takes.
    }
    if family in ("java", "kotlin"):
        beside = os.path.join(os.path.dirname(values["tool"][0]), "java")
        values["java"] = [
            find_tool(beside if os.path.exists(beside) else "java", "default-jdk-headless")
        ]

    def in_folder(folder: Path) -> dict[str, Words]:
        program = folder / "out" / ("program.jar" if family == "kotlin" else "program")
        return values | {"folder": [str(program.parent)], "program": [str(program)]}

    def make(folder: Path) -> tuple[Inputs, str]:
        (folder / "out").mkdir()
        copied = family in ("java", "kotlin", "go")
        given = _copies(sources, language, folder / "copies") if copied else sources
        command = filled(language.compile, in_folder(folder) | {"sources": list(map(str, given))})
        try:
            if command:
                command[0] = find_tool(command[0], "")
                build.compile(command, folder / "out", *[folder / "copies"] * copied)
        except CompileError as error:
            text = str(error)
            for copy, source in zip(given, sources, strict=True):
                text = (
                    text.replace(os.path.relpath(copy), str(copy))
                    if copied and str(copy) not in text
                    else text
                )
                text = text.replace(str(copy), str(source))
            raise CompileError(text) from None
        if family == "rust":
            return _rust_inputs((folder / "out" / "rules").read_text()), ""
        # What a person's own commands or flags read is not known.
        return Inputs(values["sources"], complete=family != "own" and not language.flags), ""

    tools = [stamp_of(tool) for tool in values["tool"][:1]]
    key = [language, tools, values["tool"], values["sources"], build.debug]
    folder = cached(key, make).folder
    values = in_folder(folder)
    program = Path(values["program"][0])
    if family == "python":
        values["main"] = _python_main(sources[0], build)
    elif family in ("java", "kotlin"):
        find = (
            jvm.main_class_of_jar
            if family == "kotlin"
            else lambda path: jvm.main_class(path, sources)
        )
        values["main"] = [build.entry or find(program)]
    command = filled(language.run, values)
    if not os.path.isabs(command[0]):
        command[0] = find_tool(command[0], "")
    return Program(command, [folder / "out"])


def compile_program(sources: list[Path], build: Build = _USUAL) -> Program:
    """The first source is the one to start, where a language needs to know."""
    sources = [source.absolute() for source in sources]
    files_read.update(sources)
    found = (
        [language_named(build.language)]
        if build.language
        else [*filter(None, map(language_of, sources))]
    )
    if not found:
        return Program([str(sources[0])])
    language = next((each for each in found if each.name == "cpp"), found[0])
    try:
        if language.family == "native":
            return compile_native(sources, language, build)
        return _compile_by_table(sources, language, build)
    except CompileError as error:
        raise CompileError(str(error).replace(f"{build.home or Path.cwd()}/", "")) from None


def command_for_tool(path: Path, role: str, build: Build = _USUAL) -> list[str]:
    check_source(path, build)
    with must_compile(f"the {role}"):
        return compile_program([path], build).command

"""Every language but C and C++: its row of the table gives the commands."""

import os
import site
import sys
import tempfile
from pathlib import Path

from cardjudge.base.errors import CompileError
from cardjudge.base.files import stamp_of
from cardjudge.base.model import Program
from cardjudge.compile import jvm
from cardjudge.compile.build import Build
from cardjudge.compile.cache import Reading, cached, digest
from cardjudge.compile.compiler import CompilerFailedError
from cardjudge.compile.languages import Language, Words, compiler_of, filled
from cardjudge.compile.parts import HERE
from cardjudge.compile.projects import for_project
from cardjudge.compile.staging import stage
from cardjudge.engine.toolchain import find_tool

# Starts a script with its own folder last in the search for modules, where Python puts it first.
_STANDARD_LIBRARY_FIRST = (
    "import os, sys; del sys.argv[0]; __file__ = sys.argv[0];"
    "sys.path[:] = [*filter(None, sys.path), os.path.dirname(__file__)]; del os, sys;"
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
_NODE_STREAMS = HERE / "node_streams.cjs"
_COMPILED_FROM_COPIES = ("java", "kotlin", "go")

Values = dict[str, Words]  # For the placeholders of the table's commands.


def _values_for(sources: list[Path], language: Language, build: Build) -> Values:
    memory = max(int(build.memory_mib), 16)
    values: Values = {
        "tool": compiler_of(language),
        "flags": language.flags,
        "mode": language.debug if build.debug else language.release,
        "source": [str(sources[0])],
        "sources": list(map(str, sources)),
        "memory": [str(memory)],
        "stack": [str(min(memory, 1024))],  # The most that Java takes.
    }
    if language.family in ("java", "kotlin"):
        beside = os.path.join(os.path.dirname(values["tool"][0]), "java")
        java = beside if os.path.exists(beside) else "java"
        values["java"] = [find_tool(java, "default-jdk-headless")]
    return values


def _places_in(folder: Path, language: Language) -> Values:
    program = folder / ("program.jar" if language.family == "kotlin" else "program")
    if language.family == "java":
        program = folder  # Java 8 compiles only into a folder that exists.
    return {"folder": [str(folder)], "program": [str(program)]}


def _copy_of(source: Path, language: Language, folder: Path, *, is_alone: bool) -> Path:
    """For a compiler that minds what a file is called."""
    name = f"{source.stem}.kt"
    if language.family == "java":
        # A lone source may be a class with no declaration, which needs a name that Java allows.
        name = f"{jvm.public_class(source) or ('Source' if is_alone else source.stem)}.java"
    copy = folder.with_name(f"source{folder.name}.go") if language.family == "go" else folder / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    content = source.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if language.family == "java":
        # A stray byte becomes \xfc, which javac passes over in a comment and refuses anywhere else.
        content = content.decode(errors="backslashreplace").encode()
    copy.write_bytes(content)
    return copy


def _rust_files(values: Values, build: Build) -> list[Path] | None:
    """The modules and included files, from rustc itself. None if they are not all that it reads."""
    with tempfile.TemporaryDirectory() as scratch:
        rules = Path(scratch, "rules")
        asking = ["{tool}", "--edition=2021", "--crate-name=solution", "{mode}", "{source}"]
        try:
            build.run([*filled(asking, values), f"--emit=dep-info={rules}"], Path(scratch))
        except CompilerFailedError:
            return None
        lines = os.fsdecode(rules.read_bytes()).split("\n")[1:]
    # After the first line, each file has one of its own. A variable that is read has one too.
    files = [Path(line.removesuffix(":").replace("\\ ", " ")) for line in lines if line]
    return files if files and all(map(os.path.isfile, files)) else None


def _read(sources: list[Path], language: Language, values: Values, build: Build) -> Reading:
    # What a person's own commands or flags read is not known. Outside a sandbox, Go may import
    # packages from anywhere, and has a cache of its own.
    is_unknown = language.flags or (language.family == "own" and language.compile)
    if is_unknown or (language.family == "go" and not build.sandbox):
        return Reading(None, sources)
    # A project's folder is named after all its contents.
    has_modules = language.family == "rust" and not build.is_project
    files = _rust_files(values, build) if has_modules else sources
    if files is None:
        return Reading(None, sources)
    tool = [values["tool"], *map(stamp_of, values["tool"][:1])]
    key = digest([language, tool, values["mode"], files], *map(Path.read_bytes, files))
    return Reading(key, files)


def _compile(
    sources: list[Path], language: Language, values: Values, build: Build, folder: Path
) -> None:
    (product := folder / "out").mkdir()
    if not language.compile:
        return
    copies, readable = {}, []
    if language.family in _COMPILED_FROM_COPIES:
        readable = [folder / "copies"]
        for number, source in enumerate(sources):
            place = readable[0] / str(number)
            copies[_copy_of(source, language, place, is_alone=len(sources) == 1)] = source
        values = values | {"sources": list(map(str, copies))}
    tool, *arguments = filled(language.compile, values | _places_in(product, language))
    try:
        build.run([find_tool(tool, ""), *arguments], product, *readable)
    except CompileError as error:
        text = str(error)
        for copy, source in copies.items():
            named = str(copy) if str(copy) in text else os.path.relpath(copy)
            text = text.replace(named, str(source))
        raise CompileError(text) from None
    if language.family == "java" and len(copies) == 1:
        jvm.rename_source(product, *next(iter(copies.items())))


def _python_main(source: Path, build: Build) -> Words:
    """A classmate's heapq.py beside the source must not hide the standard library's."""
    beside = (name.partition(".")[0] for name in os.listdir(source.parent))
    modules = [source.stem] if build.home else beside
    shadowed = not sys.stdlib_module_names.isdisjoint(modules)
    return ["-c", _STANDARD_LIBRARY_FIRST, str(source)] if shadowed else [str(source)]


def compile_by_table(sources: list[Path], language: Language, build: Build) -> Program:
    if build.is_project and build.home:
        language = for_project(language, sources, build.home)
    values = _values_for(sources, language, build)

    def make(folder: Path) -> str:
        _compile(sources, language, values, build, folder)
        return ""

    name = digest([language, sources], *map(Path.read_bytes, sources))
    folder, _, reads = cached(name, lambda: _read(sources, language, values, build), make)
    values |= _places_in(folder / "out", language)
    program, needs = Path(values["program"][0]), [folder / "out"]
    if language.family == "script":
        needs.append(stage({_NODE_STREAMS.name: _NODE_STREAMS}))
        values["node_streams"] = [str(needs[-1] / _NODE_STREAMS.name)]
    elif language.family == "python":
        values["main"] = _python_main(sources[0], build)
        if build.sandbox:  # What `pip install --user` has installed.
            needs += Path(site.getuserbase()).glob("lib/*/site-packages")
    elif language.family == "java":
        values["main"] = [build.entry or jvm.main_class(program, sources)]
    elif language.family == "kotlin":
        values["main"] = [build.entry or jvm.main_class_of_jar(program)]
    tool, *arguments = filled(language.run, values)
    command = [tool if os.path.isabs(tool) else find_tool(tool, ""), *arguments]
    return Program(command, needs, reads=reads, product=program)

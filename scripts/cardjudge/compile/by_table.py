"""Building every language except C and C++, with the commands in the table in languages.py."""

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
from cardjudge.compile.cache import BuildInputs, cached, digest
from cardjudge.compile.compiler import CompilerFailedError
from cardjudge.compile.languages import Language, Words, compiler_of, edition_flag, filled
from cardjudge.compile.parts import HERE
from cardjudge.compile.projects import for_project
from cardjudge.compile.staging import stage
from cardjudge.engine.toolchain import find_tool

# Runs a script with its directory last in sys.path. Python would normally put it first.
_STANDARD_LIBRARY_FIRST = (
    "import os, sys; del sys.argv[0]; __file__ = sys.argv[0];"
    "sys.path[:] = [*filter(None, sys.path), os.path.dirname(__file__)]; del os, sys;"
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
_NODE_STREAMS = HERE / "node_streams.cjs"
_COMPILED_FROM_COPIES = ("java", "kotlin", "go")

Values = dict[str, Words]  # The value of each placeholder in a command, such as {source}.


def _values_for(sources: list[Path], language: Language, build: Build) -> Values:
    memory = max(int(build.memory_mib), 16)
    values: Values = {
        "tool": compiler_of(language),
        "flags": language.flags,
        "mode": language.debug if build.debug else language.release,
        "source": [str(sources[0])],
        "sources": list(map(str, sources)),
        "memory": [str(memory)],
        "stack": [str(min(memory, 1024))],  # Java accepts no larger stack.
    }
    if language.family in ("java", "kotlin"):
        beside = os.path.join(os.path.dirname(values["tool"][0]), "java")
        java = beside if os.path.exists(beside) else "java"
        values["java"] = [find_tool(java, "default-jdk-headless")]
    return values


def _output_values(folder: Path, language: Language) -> Values:
    program = folder / ("program.jar" if language.family == "kotlin" else "program")
    if language.family == "java":
        program = folder  # Java 8 needs an output directory that already exists.
    return {"folder": [str(folder)], "program": [str(program)]}


def _write_renamed_copy(source: Path, language: Language, folder: Path, *, is_alone: bool) -> Path:
    """Copy a source under the file name that its compiler requires, and return the copy's path."""
    name = f"{source.stem}.kt"
    if language.family == "java":
        # A single source may omit the class declaration. Its file name then becomes the class name,
        # and must be a valid identifier.
        name = f"{jvm.public_class(source) or ('Source' if is_alone else source.stem)}.java"
    copy = folder.with_name(f"source{folder.name}.go") if language.family == "go" else folder / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    content = source.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if language.family == "java":
        # Escape invalid UTF-8, as in \xfc. javac ignores that in a comment and rejects it
        # elsewhere.
        content = content.decode(errors="backslashreplace").encode()
    copy.write_bytes(content)
    return copy


def _rust_files(language: Language, values: Values, build: Build) -> list[Path] | None:
    """Ask rustc for the sources, modules and included files that it would read.

    Return None if rustc fails, or if the build also depends on something that is not a file.
    """
    with tempfile.TemporaryDirectory() as scratch:
        rules = Path(scratch, "rules")
        command = ["{tool}", edition_flag(language), "--crate-name=solution", "{mode}", "{source}"]
        try:
            build.run([*filled(command, values), f"--emit=dep-info={rules}"], Path(scratch))
        except CompilerFailedError:
            return None
        lines = os.fsdecode(rules.read_bytes()).split("\n")[1:]
    # After the first line there is a line for each file, and for each environment variable read.
    files = [Path(line.removesuffix(":").replace("\\ ", " ")) for line in lines if line]
    return files if files and all(map(os.path.isfile, files)) else None


def _build_inputs(
    sources: list[Path], language: Language, values: Values, build: Build
) -> BuildInputs:
    # We cannot know which files the user's commands or flags read. Outside a sandbox, Go may import
    # packages from anywhere, and it has a build cache anyway.
    is_unknown = language.flags or (language.family == "own" and language.compile)
    if is_unknown or (language.family == "go" and not build.sandbox):
        return BuildInputs(None, sources)
    # A project's path has a digest of all its files, so the key already covers its modules.
    has_modules = language.family == "rust" and not build.is_project
    files = _rust_files(language, values, build) if has_modules else sources
    if files is None:
        return BuildInputs(None, sources)
    tool = [values["tool"], *map(stamp_of, values["tool"][:1])]
    key = digest([language, tool, values["mode"], files], *map(Path.read_bytes, files))
    return BuildInputs(key, files)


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
            copies[_write_renamed_copy(source, language, place, is_alone=len(sources) == 1)] = (
                source
            )
        values = values | {"sources": list(map(str, copies))}
    tool, *arguments = filled(language.compile, values | _output_values(product, language))
    try:
        build.run([find_tool(tool, ""), *arguments], product, *readable)
    except CompileError as error:
        text = str(error)
        for copy, source in copies.items():
            named = str(copy) if str(copy) in text else os.path.relpath(copy)
            text = text.replace(named, str(source))
        raise CompileError(text) from None
    if language.family == "java" and len(copies) == 1:
        jvm.restore_source_name(product, *next(iter(copies.items())))


def _python_main(source: Path, build: Build) -> Words:
    """Return the arguments with which Python starts the source.

    A file in the same directory, such as another student's heapq.py, must not shadow a module of
    the standard library.
    """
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
    folder, _, reads = cached(name, lambda: _build_inputs(sources, language, values, build), make)
    values |= _output_values(folder / "out", language)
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

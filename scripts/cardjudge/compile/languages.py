"""The table of languages: how each is recognised, compiled and run."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.config import load_config
from cardjudge.base.environment import program_environment
from cardjudge.base.errors import UserError
from cardjudge.base.places import config_file
from cardjudge.engine.toolchain import find_tool, require_compiler

HEADER_ENDINGS = (".h", ".hpp", ".hh", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp")
Words = Sequence[str]


class Language(NamedTuple):
    """One language. `compile` and `run` are commands with placeholders, which `filled` replaces."""

    name: str
    # Selects the code that builds it. "own" means commands from the user's config.toml.
    family: str
    endings: Words
    compiler: Words  # Empty for C and C++, where $CC and $CXX choose.
    package: str  # The Debian package that has the compiler.
    compile: Words
    run: Words = ("{program}",)
    release: Words = ()
    debug: Words = ()
    flags: Words = ()  # The user's extra flags, from config.toml.


# With the sanitizers, -O1 takes several times as long as -Og to compile, and -O0 several times as
# long to run. -g1 records only files and lines, which is all that a crash report needs.
_DEBUG = "-Og -g1 -Wall -Wextra -fno-omit-frame-pointer -DLOCAL"


def _native(name: str, endings: str, options: str, more_debug: str = "") -> Language:
    return Language(
        name, "native", endings.split(), (), "",
        compile=options.split(),
        release=("-O2", "-DONLINE_JUDGE"),
        debug=f"{_DEBUG} {more_debug}".split(),
    )  # fmt: skip


# New compilers reject old C that most online judges accept, such as a call of an undeclared
# function. Each compiler gets only the flags in this list that it supports.
OLD_C_FLAGS = (
    "-fpermissive",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
)
# libc++'s trap is replaced by abort, because the trap's symbol name has two lines, and the
# sanitizer then finds no file and line number. `nomerge` is there because merged calls have no line
# number.
_CHECKED_LIBRARY = (
    "-D_GLIBCXX_DEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE "
    "-D__builtin_verbose_trap(...)=({[[clang::nomerge]]__builtin_abort();})"
)
_CHECK_PYTHON = (
    "{tool}", "-I", "-S", "-Wignore", "-c",
    "import sys, importlib.util; sys.tracebacklimit = 0; f = sys.argv[1];"
    "compile(importlib.util.decode_source(open(f, 'rb').read()), f, 'exec')",
    "{source}",
)  # fmt: skip
_RUN_PYTHON = ("{tool}", "-B", "{flags}", "{main}")
# On macOS the JVM ignores the environment's locale. The sun.* names are those of Java 8 to 18.
_JVM_LOCALE = (
    "-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8", "-Dsun.stderr.encoding=UTF-8",
)  # fmt: skip
# A small young generation and a tight old one keep garbage from counting as the program's memory.
_RUN_JVM = (
    "{java}", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:MinHeapFreeRatio=10", "-Xms8m",
    "-Xmx{memory}m", "-XX:NewRatio=7", "-Xss{stack}m", *_JVM_LOCALE, "{mode}",
    "-cp", "{program}", "{main}",
)  # fmt: skip
# ONLINE_JUDGE stays set under --debug, except in C and C++. Without it many solutions open local
# files, and only in C and C++ can we redirect those to the test (see debug_streams.c).
_JVM = (_RUN_JVM, ("-DONLINE_JUDGE=true",), ("-DONLINE_JUDGE=true", "-ea"))

# javac and kotlinc finish before the JVM's slow optimizer pays off, so it is turned off.
_COMPILERS_JVM = " ".join(f"-J{flag}" for flag in ("-XX:TieredStopAtLevel=1", *_JVM_LOCALE))
_JAVAC = (
    "{tool} " + _COMPILERS_JVM + " -encoding UTF-8 -proc:none {flags} -cp {folder} "
    "-d {program} {sources}"
)
_KOTLINC = (
    "env JAVACMD={java} {tool} " + _COMPILERS_JVM + " {flags} {sources} -include-runtime "
    "-d {program}"
)
_RUSTC = (
    "{tool} --edition=2021 -O --crate-name=solution --color=always {mode} {flags} "
    "--emit=link={program} --out-dir={folder} {source}"
)
_GO = "env GO111MODULE=off GOFLAGS= {tool} build -buildmode=exe {flags} -o {program} {sources}"
_NODE = (
    "{tool} --stack-size={stack}000 --max-old-space-size={memory} --require {node_streams} "
    "{flags} {source}"
)

_TABLE = (
    _native("c", ".c", "-std=gnu17"),
    _native("cpp", ".cpp .cc .cxx .c++ .C", "-std=gnu++20", _CHECKED_LIBRARY),
    Language(
        "python", "python", [".py", ".py3"], [sys.executable], "python3", _CHECK_PYTHON, _RUN_PYTHON
    ),
    Language("pypy", "python", [], ["pypy3"], "pypy3", _CHECK_PYTHON, _RUN_PYTHON),
    Language("java", "java", [".java"], ["javac"], "default-jdk-headless", _JAVAC.split(), *_JVM),
    Language(
        "kotlin",
        "kotlin",
        [".kt"],
        ["kotlinc"],
        "kotlin",
        _KOTLINC.split(),
        *_JVM,
    ),
    Language(
        "rust",
        "rust",
        [".rs"],
        ["rustc"],
        "rustc",
        _RUSTC.split(),
        release=["--cfg", "ONLINE_JUDGE"],
        debug=["-g", "-Cdebug-assertions", "--cfg", "ONLINE_JUDGE"],
    ),
    Language(
        "go",
        "go",
        [".go"],
        ["go"],
        "golang-go",
        _GO.split(),
        ["env", "GOMEMLIMIT={memory}MiB", "{program}"],
    ),
    Language(
        "javascript",
        "script",
        [".js", ".mjs", ".cjs"],
        ["node"],
        "nodejs",
        ["{tool}", "--check", "{source}"],
        _NODE.split(),
    ),
)
# What each family's runtime prints when an allocation fails. One huge allocation fails at once, so
# the judge cannot detect it by measuring memory use.
OUT_OF_MEMORY_TEXT = {
    "native": ("std::bad_alloc", "allocation-size-too-big", "AddressSanitizer: out-of-memory"),
    "python": ("MemoryError",),
    "java": ("java.lang.OutOfMemoryError",),
    "kotlin": ("java.lang.OutOfMemoryError",),
    "rust": ("memory allocation of ",),
    "go": ("runtime: out of memory", "fatal error: out of memory"),
    "script": ("heap out of memory", "Array buffer allocation failed"),
}
# For each family, a pattern for the line in which the compiler or the runtime says that it cannot
# find a header, module, package or crate. Quoted source is not mistaken for that line, because it
# is indented or comes later.
MISSING_TEXT = {
    "native": r"\S.*: fatal error: (?:.+: No such file or directory|'.+' file not found)$",
    "python": r"(?:ModuleNotFoundError: |ImportError: cannot import name )",
    # A typo such as system.out also gives "package system does not exist", and must not match.
    "java": r"\S.*: error: package (?:\S+\.\S+ does not exist$|\S+ does not exist\n\s*import )",
    "kotlin": r"\S.*: error: unresolved reference.*\n\s*import ",
    "rust": r"(?:error\[E0(?:463|583)\]: |(?:error\[E0433\]: |\s+\| +\^+ ).*"
    r"(?:undeclared crate or module|unlinked crate))",
    "go": r"\S.*: (?:cannot find (?:package|module)|no required module|missing go\.sum entry"
    r"|package \S+ is not in |module lookup disabled)",
    "script": r"Error(?: \[\w+\])?: Cannot find (?:module|package) ",
}
_VERSION_ARGUMENT = {"java": "-version", "kotlin": "-version", "go": "version"}
BUILT_IN = {language.name: language for language in _TABLE}
_ALIASES = {
    "c++": "cpp", "cppgmp": "cpp", "cgmp": "c", "py": "python", "python3": "python",
    "python3numpy": "python", "pypy3": "pypy", "js": "javascript", "node": "javascript",
}  # fmt: skip


def filled(command: Words, values: Mapping[str, Words]) -> list[str]:
    """Return the command with its placeholders replaced by `values`.

    A placeholder that is a whole word, such as "{sources}", expands to separate arguments. Inside a
    word, as in "-Xmx{memory}m", it is replaced as text.
    """

    def text_of(found: re.Match[str]) -> str:
        return " ".join(values[found[1]]) if found[1] in values else found[0]

    words: list[str] = []
    for word in command:
        if word.startswith("{") and word.endswith("}") and word[1:-1] in values:
            words += values[word[1:-1]]
        else:
            words.append(re.sub(r"\{(\w+)\}", text_of, word))
    return words


def edition_flag(language: Language) -> str:
    """Return the flag that chooses the edition in Rust's compile command."""
    return next(word for word in language.compile if word.startswith("--edition="))


def _with_edition_from_flags(rust: Language) -> Language:
    """Move the user's --edition from the flags to the place of ours, since rustc rejects two."""
    flags, edition = [], edition_flag(rust)
    words = iter(rust.flags)
    for word in words:
        if word == "--edition":
            edition = f"--edition={next(words, '')}"
        elif word.startswith("--edition="):
            edition = word
        else:
            flags.append(word)
    command = [edition if word == edition_flag(rust) else word for word in rust.compile]
    return rust._replace(compile=command, flags=flags)


def _configured_language(
    name: str, base: Language | None, settings: Mapping[str, Words]
) -> Language:
    """Apply a [languages.NAME] table from config.toml. `base` is the built-in language, if any."""
    place = f"{config_file()}: [languages.{name}]"
    endings = [
        "." + ending.lstrip(".") for ending in settings.get("endings", base.endings if base else ())
    ]
    if base and "compile" not in settings:
        compiler, run = settings.get("compiler", base.compiler), settings.get("run", base.run)
        changed = base._replace(
            endings=endings, compiler=compiler, run=run, flags=settings.get("flags", ())
        )
        return _with_edition_from_flags(changed) if base.family == "rust" else changed
    if not settings.get("run") and not settings.get("compile"):
        raise UserError(
            f"{place}: run is missing; expected a command with {{source}} or {{program}}"
        )
    if "compiler" in settings or "flags" in settings:
        raise UserError(f"{place}: compiler and flags change our commands; put them in your own")
    commands = settings.get("compile", ()), settings.get("run", ("{program}",))
    for word in (*commands[0], *commands[1]):
        for unknown in re.findall(r"\{(?!(?:sources?|program|folder|memory)\})\w+\}", word):
            known = "{source}, {sources}, {program}, {folder} or {memory}"
            raise UserError(f"{place}: unknown placeholder {unknown}; expected {known}")
    return Language(name, "own", endings, (), "", *commands)


@cache
def languages() -> dict[str, Language]:
    """Return all languages by name. The user's come first, so they can take over an extension."""
    tables = {
        _ALIASES.get(name, name): configured for name, configured in load_config().languages.items()
    }
    configured = {
        name: _configured_language(name, BUILT_IN.get(name), table)
        for name, table in tables.items()
    }
    return configured | {
        name: language for name, language in BUILT_IN.items() if name not in configured
    }


def language_named(name: str) -> Language:
    if found := languages().get(_ALIASES.get(name.lower(), name.lower())):
        return found
    raise UserError(f"unknown language '{name}'; expected one of {', '.join(languages())}")


def with_standard_flags(name: str) -> Language:
    """Return C or C++ with the user's choice of compiler, but none of the user's other settings."""
    return BUILT_IN[name]._replace(compiler=languages()[name].compiler)


def language_of(path: Path) -> Language | None:
    """Return the language of a file's extension, or None if the extension is unknown.

    The exact spelling is tried before lower case, so that .C means C++ and not C.
    """
    for ending in (path.suffix, path.suffix.lower()):
        for language in languages().values():
            if ending in language.endings:
                return language
    return None


def language_of_all(sources: Sequence[Path]) -> Language | None:
    """Return the language of the first recognised source, or C++ if any source is C++.

    Return None if no source is recognised.
    """
    found = list(filter(None, map(language_of, sources)))
    return next((each for each in found if each.name == "cpp"), found[0]) if found else None


def compiler_of(language: Language) -> list[str]:
    if not language.compiler:
        variable = "CC" if language.name == "c" else "CXX"
        return require_compiler(variable) if language.family == "native" else []
    name, *arguments = language.compiler
    tool = find_tool(name, language.package)
    if language.family == "rust":
        tool = _real_rustc(tool)
    # conda's kotlinc is a wrapper that fails unless its conda environment is active.
    if (
        language.family == "kotlin"
        and (real := Path(tool).parents[1] / "libexec/kotlin/bin/kotlinc").exists()
    ):
        tool = str(real)
    return [tool, *arguments]


def missing_in(messages: str, language: Language) -> str:
    """Return the line of `messages` that reports a missing header, module or package, or ""."""
    pattern = MISSING_TEXT.get(language.family)
    found = pattern and re.search(rf"(?m)^{pattern}", messages)
    return messages[found.start() :].partition("\n")[0].strip(" |^") if found else ""


@cache
def compiler_version(name: str) -> str:
    """Return the version line of a language's compiler, such as "g++ (Debian 12.2.0-14) 12.2.0".

    For a language with user-defined commands, return the first word of the command.
    """
    language = language_named(name)
    if not (compiler := compiler_of(language)):
        return (language.compile or language.run)[0]
    command = [*compiler, _VERSION_ARGUMENT.get(language.family, "--version")]
    answer = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=program_environment(),
        check=False,
    )
    line = os.fsdecode(answer.stdout or answer.stderr).partition("\n")[0].removeprefix("info: ")
    return line if " " in line else f"{Path(compiler[0]).name} {line}".strip()


@cache
def _real_rustc(rustc: str) -> str:
    """Return the compiler that rustup's proxy starts, or `rustc` itself if it is not a proxy.

    The proxy stays the same file when the toolchain changes, so it cannot go into a cache key.
    """
    printed = subprocess.run([rustc, "--print", "sysroot"], capture_output=True, check=False).stdout
    real = os.path.join(os.fsdecode(printed).strip(), "bin", "rustc")
    return real if os.path.isabs(real) and os.path.exists(real) else rustc

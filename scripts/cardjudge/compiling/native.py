"""C and C++: the command line, the precompiled header, and all that compiler and linker read."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardjudge.build import stamp_of
from cardjudge.cli import note
from cardjudge.compiling.build_options import Build, Program
from cardjudge.compiling.cache import Inputs, Search, cached, is_system_file
from cardjudge.compiling.compiler import CompileError, prerequisites, run_compiler
from cardjudge.compiling.languages import BUILT_IN, Language, compiler_of
from cardjudge.toolchain import words_of

_SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_VARIABLES = (*_SEARCH_VARIABLES, "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH")
# Through standard output, since the rules of several sources would overwrite each other in a file.
_LIST_HEADERS = ("-MD", "-MF", "/proc/self/fd/1")
_STARTS_WITH_EVERYTHING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s|//(?:[^\n\\]|\\(?![ \t]*\r?\n))*\n|/\*(?s:.*?)\*/)*+"  # Comments.
    rb"#[ \t]*include[ \t]*<bits/stdc\+\+\.h>"
)
# g++ leaves a header's templates to the end of each compile. Those of std::string, which the header
# itself uses, are much of the time; evaluating them makes them part of what is precompiled.
_EVERYTHING = """#include <bits/stdc++.h>
#if defined(_GLIBCXX_STRING) && __cpp_lib_constexpr_string >= 201907L && !defined(__clang__)
static_assert([](auto... __letters) { return (... && [](auto __c) {
  const decltype(__c) __text[2] = {};
  std::basic_string __a(__text, 1), __b(__text), __d(__text, __text + 1);
  __a += __b, __a.push_back(__c), __a.reserve(100), __a = __b, __a.insert(0, __b);
  __a.erase(0, 0), __a.resize(3), __a = std::move(__d), __a = __text + __b + __text;
  return __a.compare(__b) == 0;
}(__letters)); }('0', L'0', u8'0', u'0', U'0'));
#endif
"""
_TESTED_HEADER = re.compile(r'__has_include(?:_next)?\s*\(\s*(?:[<"]([^>"]+))?')
_HIDDEN_INPUT = re.compile(r"\.incbin|\\n?\.include|__DATE__|__TIME")


def _kind(language: Language) -> str:
    return "c" if language.name == "c" else "c++"


@cache
def header_folders(command: tuple[str, ...], kind: str) -> list[str]:
    """Where the compiler looks for headers, also where it would if the folder existed."""
    environment = os.environ | {"LC_ALL": "C"}
    told = run_compiler(
        [*command, "-w", "-E", "-v", "-x", kind, os.devnull], None, environment
    ).messages
    listed = told.partition("search starts here:")[2].partition("End of search list")[0]
    absent = re.findall(r'ignoring nonexistent directory "(.*)"', told)
    return [*re.findall(r"(?m)^ (.+)", listed), *absent]


@cache
def _library_folders(compiler: tuple[str, ...]) -> list[str]:
    told = run_compiler(
        [*compiler, "-print-search-dirs"], None, os.environ | {"LC_ALL": "C"}
    ).output
    return [*told.partition("libraries: =")[2].strip().split(":"), "/usr/local/lib"]


def _parts_of(flags: Sequence[str]) -> list[str]:
    """Every piece of the flags that could name a file, also inside a response file."""
    parts = []
    for part in (
        part for flag in flags for part in {flag: 0} | dict.fromkeys(re.split("[,=]", flag))
    ):
        parts.append(part.removeprefix("@"))
        if part.startswith("@") and os.path.isfile(part[1:]):
            parts += _parts_of(Path(part[1:]).read_text(errors="replace").replace("@", "").split())
    return parts


def _inputs(printed: str, compiler: list[str], flags: list[str], folders: list[str]) -> Inputs:
    """`printed` holds the compiler's rules for make, and then the linker's trace."""
    lines = printed.replace("\\\n", " ").splitlines()
    traced = {re.sub(r"\(.*\)$", "", line) for line in lines if ": " not in line}
    linked = sorted(filter(os.path.isfile, traced))
    headers = sorted(set(prerequisites("\n".join(line for line in lines if ": " in line))))
    parts = _parts_of(flags)
    own = [path for path in headers if not is_system_file(path) and os.path.isfile(path)]
    text = "\n".join(Path(path).read_text(errors="replace") for path in own)
    tested = _TESTED_HEADER.findall(text)

    folders = sorted({*folders, *(os.path.dirname(path) or "." for path in own), "."})
    starts = [
        *(os.path.join(folder, "") for folder in {*folders, *map(os.path.normpath, folders)}),
        "",
    ]
    names = {path[len(start) :] for path in headers for start in starts if path.startswith(start)}
    names |= {
        *tested,
        *(f"{name}.gch" for name in names),
        *re.findall(r'#\s*include\s*[<"]([^>"\n]+)', text),
    }

    given = [part.removeprefix("-L") for part in parts]
    places = {
        *filter(None, given),
        *_library_folders(tuple(compiler)),
        *map(os.path.dirname, linked),
    }
    libraries = {os.path.basename(path) for path in linked}
    libraries |= {Path(name).stem + ending for name in libraries for ending in (".a", ".so")}
    searches = [Search(folders, sorted(names)), Search(sorted(places), sorted(libraries))]
    files = [*headers, *linked, *filter(os.path.isfile, parts)]
    return Inputs(files, searches, complete=all(tested) and not _HIDDEN_INPUT.search(text))


def _key(command: list[str], own_flags: Sequence[str]) -> object:
    settings = [os.environ.get(name) for name in _VARIABLES]
    relative = own_flags or any(settings)  # These may name files from the working folder.
    return [command, stamp_of(command[0]), settings, os.getcwd() if relative else ""]


def _part(compiler: list[str], flags: list[str], own: list[str], kind: str, text: str) -> Path:
    """Compile a header, which is then included by the path that is returned, or an object."""
    is_header = kind.endswith("header")

    def make(folder: Path) -> tuple[Inputs, str]:
        if is_header:
            note("precompiling <bits/stdc++.h>, once for these flags")
        source = folder / "part"
        source.write_text(text)
        target = f"{source}.gch" if is_header else f"{source}.o"
        printed = run_compiler(
            [*compiler, *flags, *_LIST_HEADERS, "-c", "-x", kind, str(source), "-o", target]
        )
        folders = header_folders((*compiler, *flags), kind.removesuffix("-header"))
        inputs = _inputs(printed.output, compiler, own, folders)
        return inputs._replace(files=[path for path in inputs.files if path != str(source)]), ""

    folder = cached([_key([*compiler, *flags], own), kind, text], make).folder
    return folder / ("part" if is_header else "part.o")


def _is_for_linker(flag: str) -> bool:
    return flag.startswith(("-l", "-L", "-Wl,", "-static")) or os.path.isfile(flag)


def _can_be_static(compiler: list[str], flags: list[str], kind: str) -> bool:
    """Not with a sanitizer, or with a library that may only be there as a shared one."""
    if any(flag.startswith(("-fsanitize", "-l", "@")) or ".so" in flag for flag in flags):
        return False
    libraries = ["libc.a"] if kind == "c" else ["libc.a", "libstdc++.a"]
    places = (run_compiler([*compiler, f"-print-file-name={name}"]).output for name in libraries)
    return all(map(os.path.isabs, places))


def standard_command(*, is_c: bool) -> list[str]:
    """The compiler with the flags of an online judge, and none of the person's."""
    language = BUILT_IN["c" if is_c else "cpp"]
    return [*compiler_of(language), *language.compile, *language.release, "-pthread"]


def bare_environment() -> dict[str, str]:
    """Without the person's folders of headers and libraries."""
    return {name: value for name, value in os.environ.items() if name not in _SEARCH_VARIABLES}


def compile_native(sources: list[Path], language: Language, build: Build) -> Program:
    compiler, kind = compiler_of(language), _kind(language)
    own = [*language.flags, *words_of("CFLAGS" if kind == "c" else "CXXFLAGS")]
    flags = [*language.compile, *(language.debug if build.debug else language.release), "-pthread"]
    flags += [f"-I{folder.absolute()}" for folder in build.include]
    parts: list[Path] = []
    added: list[str] = []
    # Anything before the include could change what the header means, so it must come first.
    everywhere = all(_STARTS_WITH_EVERYTHING.match(source.read_bytes()) for source in sources)
    if (
        kind == "c++"
        and everywhere
        and not any(f.startswith(("-inc", "-imac", "@")) or os.path.isfile(f) for f in own)
    ):
        for_compiler = [flag for flag in own if not _is_for_linker(flag)]
        try:
            parts.append(
                _part(
                    compiler,
                    [*flags, *for_compiler],
                    for_compiler,
                    "c++-header",
                    _EVERYTHING,
                )
            )
            added += ["-include", str(parts[-1])]
        except CompileError:
            pass  # The source's own compile says what is wrong.
    if build.debug:
        parts.append(
            _part(compiler, [], [], "c", Path(__file__).with_name("debug_support.c").read_text())
        )
        added.append(str(parts[-1]))
    flags += build.flags
    # The person's flags come last, so that theirs win and their libraries follow the sources.
    command = [*compiler, *flags, *added, "-x", kind, *map(str, sources), "-x", "none", *own]

    def make(folder: Path) -> tuple[Inputs, str]:
        static = ["-static"] * (build.static and _can_be_static(compiler, [*flags, *own], kind))
        reporting = [*_LIST_HEADERS, "-Wl,-t,-t", "-fdiagnostics-color=always"]
        whole = [*command, *static, *reporting, "-o", str(folder / "program"), "-lm"]
        printed = build.compile(whole, folder, *(part.parent for part in parts))
        searching = [flag for flag in own if not os.path.isfile(flag) or "-include" in own]
        folders = header_folders((*compiler, *flags, *searching), kind)
        return _inputs(printed.output, compiler, own, folders), printed.messages

    product = cached([_key(command, own), build.static], make)
    return Program([str(product.folder / "program")], [product.folder], product.messages)

"""Each solution.cpp can be pasted as it is."""

import re

from cardjudge.engine.toolchain import require_compiler
from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import FolderTest, long_check, require_tools, run

FOLDERS = [load_problem(name).folder for name in problem_names()]
TO_PASTE = [
    path for each in FOLDERS for path in (*each.glob("solution.cpp"), *each.glob("topcoder.hpp"))
]
STANDARD_INCLUDE = re.compile(r"\s*#\s*include\s*<[a-z_]+>\s*(//.*)?$")
RULE = (
    "A solution.cpp in this repository is pasted into any online judge, so its only lines with # "
    "are includes of standard C++11 headers. Write <iostream>, <vector> and so on instead of "
    "<bits/stdc++.h>, which only GCC has, and write a constant or a function instead of a macro."
)
WARNINGS = ("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic-errors", "-Werror")


class StandAloneTest(FolderTest):
    """CMake has built each solution beside a fast program as C++11, with every warning on."""

    def test_they_include_only_the_standard_library(self):
        for source in TO_PASTE:
            for number, line in enumerate(source.read_text().splitlines(), 1):
                if line.lstrip().startswith("#") and not STANDARD_INCLUDE.match(line):
                    self.fail(f"{source}:{number}: '{line.strip()}' is not allowed. {RULE}")

    def test_they_are_ascii(self):
        for source in TO_PASTE:
            for number, line in enumerate(source.read_bytes().splitlines(), 1):
                self.assertTrue(line.isascii(), f"{source}:{number}: it must be ASCII")

    def test_a_solution_with_no_fast_program_is_cpp11_too(self):
        """CMake builds such a solution as C++17, so that it can also be the fast program."""
        for source in TO_PASTE:
            if source.name == "solution.cpp" and not source.with_name("main.cpp").exists():
                result = run(*require_compiler("CXX"), "-std=c++11", "-fsyntax-only", source)
                self.assertEqual(result.returncode, 0, f"It must be C++11.\n{result.stderr}")

    def assert_no_warnings(self, compiler):
        require_tools(compiler)
        for number, source in enumerate(TO_PASTE):
            self.write(f"{number}-{source.parent.name}.cpp", source.read_text())
        for standard in ("11", "14", "17", "20", "2b"):
            flags = [f"-std=c++{standard}", "-fsyntax-only", *WARNINGS]
            self.assert_exit(run(compiler, *flags, *self.folder.iterdir()), 0)

    @long_check
    def test_they_compile_alone_under_gcc(self):
        self.assert_no_warnings("g++")

    @long_check
    def test_they_compile_alone_under_clang(self):
        self.assert_no_warnings("clang++")

    @long_check
    def test_they_compile_alone_under_mingw(self):
        self.assert_no_warnings("x86_64-w64-mingw32-g++")

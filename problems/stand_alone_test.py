"""Each solution.cpp can be pasted as it is."""

import re

from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import FolderTest, long_check, require_tools, run


class StandAloneTest(FolderTest):
    """g++ has built each with every warning on, and no folder of headers."""

    def test_they_include_only_the_standard_library(self):
        for problem in map(load_problem, problem_names()):
            for directive in re.findall(r"(?m)^\s*#.*", problem.solution.read_text()):
                self.assertRegex(directive.strip(), r"^#include <[a-z_]+>$", problem.name)

    def assert_no_warnings(self, compiler):
        require_tools(compiler)
        for problem in map(load_problem, problem_names()):
            self.write(f"{problem.name}.cpp", problem.solution.read_text())
        flags = ["-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
        self.assert_exit(run(compiler, *flags, *self.folder.iterdir()), 0)

    @long_check
    def test_they_compile_alone_under_clang(self):
        self.assert_no_warnings("clang++")

    @long_check
    def test_they_compile_alone_under_mingw(self):
        self.assert_no_warnings("x86_64-w64-mingw32-g++")

"""A compile error shows its first error and the user's line, on one screen."""

import io
import json
import os
from unittest import mock

from cardjudge import testing
from cardjudge.base.errors import COLOUR_CODE, CompileError
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program
from cardjudge.judging.compiler_messages import error_text

NO_ORDER = """#include <algorithm>
struct E { int w; };
int unwise() {}
template <class T> void order(T* items) {
  std::sort(items, items + 3);
}
int main() { E edges[3]; order(edges); }"""
NO_OUTPUT = "#include <iostream>\nstruct E {};\nint main() {\n  std::cout << E();\n}"
BREAKS_A_HEADER = "int abs;\n#include <stdlib.h>\n"
MANY_ERRORS = {
    "javac": ("A.java", "class A {{\n{}}}", "int a{0} = oops{0};\n"),
    "rustc": ("a.rs", "fn main() {{\n{}}}", "let _ = oops{0};\n"),
    "go": ("a.go", "package main; func main() {{\n{}}}", "_ = oops{0}" + "x" * 200 + "\n"),
    "node": ("a.js", "\n{}", "let oops{0} = " + "1 + " * 200 + ";"),
    "python3": ("a.py", "\n{}", "oops{0} = 1 +\n"),
}


def rows(text):
    return sum(len(line) // 80 + 1 for line in COLOUR_CODE.sub("", text).splitlines())


class CompileErrorTest(testing.FolderTest):
    def error_of(self, name, source):
        with self.assertRaises(CompileError) as raised:
            build_program([self.write(name, source)], Build())
        return raised.exception

    def screen(self, error):
        text = error_text(error, io.StringIO(), verbose=False)
        self.assertLessEqual(rows(text), 20, text)
        return text

    def check_templates(self):
        error = self.error_of("a.cpp", NO_ORDER)
        shown = r"^ +\S*a.cpp:5:\d+: this line leads.*\n +5 \|   std::sort.*\n.*: error: "
        self.assertRegex(self.screen(error), shown)
        self.assertRegex(error.summary(), r"a.cpp:5:\d+ leads to .*: error: ")
        text = self.screen(self.error_of("a.cpp", NO_OUTPUT))
        self.assertRegex(text, r"^ +\S*a.cpp:4:\d+: error: ")
        self.assertNotIn("candidate", text)
        self.assertRegex(self.error_of("a.cpp", BREAKS_A_HEADER).summary(), r"a.cpp:1:\d leads to")
        included = self.error_of("a.cpp", "\n#include <bits/byteswap.h>")
        self.assertIn("a.cpp:2 leads to", included.summary())

    def test_errors_in_templates(self):
        self.check_templates()

    @testing.long_check
    @testing.needs("clang++")
    def test_errors_in_templates_under_clang(self):
        with mock.patch.dict(os.environ, CXX="clang++"):
            self.check_templates()

    @testing.long_check
    def test_other_languages(self):
        for tool, (name, frame, line) in MANY_ERRORS.items():
            with self.subTest(tool):
                testing.require_tools(tool)
                source = frame.format("".join(map(line.format, range(30))))
                text = self.screen(self.error_of(name, source))
                self.assertRegex(text, rf'(?s){name}(:|", line )2\b.*oops0|oops0.*{name}:2\b')

    def test_a_short_message_is_whole_and_a_long_line_is_cut(self):
        short = "a.c:1:1: warning: odd\na.c:2:1: error: bad\x07"
        expected = "    a.c:1:1: warning: odd\n    a.c:2:1: error: bad\\x07"
        self.assertEqual(self.screen(CompileError(short)), expected)
        self.assertIn("error: xxx", self.screen(CompileError("a.c:1:1: error: " + "x" * 9999)))
        self.assertIn("line 0", self.screen(CompileError("line 0\n" * 99)))

    def test_a_terminal_gets_one_screen_and_verbose_gets_everything(self):
        self.write_all({"a.cpp": NO_ORDER, "1.in": "", "1.ans": ""})
        with testing.in_terminal(*testing.cardjudge_command(), "a.cpp", cwd=self.folder) as user:
            screen = user.read_until()
        self.assertLessEqual(rows(screen), 22, screen)
        self.assertRegex(screen, r"(?s)a.cpp:5:.*\x1b\[01;31m.*error.*-v shows all \d+ lines")
        whole = self.cardjudge("a.cpp", "-v", "--json", "report").stdout
        self.assertIn(f"all {len(whole.splitlines()) - 1} lines", screen)
        [entry] = json.loads((self.folder / "report").read_text())["tests"]
        self.assertRegex(entry["message"], "^.*: error: ")
